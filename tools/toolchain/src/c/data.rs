//! Statics: packed C structures made of runs of bytes and the pointers between them.

use super::integer::Width;
use super::{Emitted, Emitter, Item};
use crate::Construct;
use crate::ir::{Static, Type, Value, ValueKind};

/// A static's initial bytes, and the addresses that only the linker knows.
#[derive(Default)]
struct Contents {
    /// Without the zeros at the end, so that a large buffer costs nothing.
    bytes: Vec<u8>,
    pointers: Vec<(usize, String)>,
}

impl Contents {
    fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes.resize(offset, 0);
        self.bytes.extend(bytes);
    }

    /// A string literal for these offsets. C supplies any zeros that it ends with.
    fn literal(&self, start: usize, end: usize) -> String {
        let run = self
            .bytes
            .get(start..end.min(self.bytes.len()))
            .unwrap_or_default();
        let length = run
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |last| last + 1);
        let escapes: String = run[..length]
            .iter()
            .map(|byte| format!("\\{byte:o}"))
            .collect();
        if length == 0 {
            "{}".to_owned()
        } else {
            format!("\"{escapes}\"")
        }
    }
}

impl Emitter {
    pub(super) fn static_item(&mut self, name: &str, data: &Static) -> Emitted<Item> {
        let Some(initial) = &data.initial else {
            return Ok(Item {
                declarator: format!("u8 {name}[]"),
                attributes: Vec::new(),
                body: None,
            });
        };
        let mut contents = Contents::default();
        self.lay_out(initial, 0, &mut contents)?;

        let (mut fields, mut values) = (String::new(), Vec::new());
        let mut start = 0;
        let pointers = contents
            .pointers
            .iter()
            .map(|(offset, pointer)| (*offset, Some(pointer)));
        for (end, pointer) in pointers.chain([(initial.ty.size() as usize, None)]) {
            if end > start {
                fields += &format!("u8 at{start}[{}]; ", end - start);
                values.push(contents.literal(start, end));
            }
            if let Some(pointer) = pointer {
                fields += &format!("ptr at{end}; ");
                values.push(pointer.clone());
            }
            start = end + 4;
        }
        self.typedefs +=
            &format!("typedef struct __attribute__((packed)) {{ {fields}}} {name}_t;\n");
        Ok(Item {
            declarator: format!(
                "{}{name}_t {name}",
                if data.constant { "const " } else { "" }
            ),
            attributes: vec![format!("aligned({})", data.alignment)],
            body: Some(format!("= {{{}}};", values.join(", "))),
        })
    }

    fn lay_out(&mut self, value: &Value, offset: usize, contents: &mut Contents) -> Emitted<()> {
        match &value.kind {
            ValueKind::Zero => {}
            ValueKind::Bytes(bytes) => contents.write(offset, bytes),
            ValueKind::Integer(number) => {
                let bits = Width::of(&value.ty)?.0;
                let bytes = (number.cast_unsigned() & u128::MAX >> (128 - bits)).to_be_bytes();
                contents.write(offset, &bytes[16 - bits.div_ceil(8) as usize..]);
            }
            ValueKind::Aggregate(members) => {
                for (member, (distance, _)) in members.iter().zip(value.ty.members()) {
                    self.lay_out(member, offset + distance as usize, contents)?;
                }
            }
            _ if offset % 2 == 1 => return Err(Construct::OddPointer),
            _ if matches!(value.ty, Type::Pointer | Type::Integer(32)) => {
                contents
                    .pointers
                    .push((offset, format!("(ptr){}", self.value(value)?)));
            }
            _ => {
                return Err(Construct::Unknown(
                    "part of an address in a static".to_owned(),
                ));
            }
        }
        Ok(())
    }
}
