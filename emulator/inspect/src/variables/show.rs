//! Values as text, in the manner of Rust's `{:?}`.

use std::fmt;

use super::DEEPEST;
use super::types::Kind;
use super::value::{Scalar, Value};
use super::world::Bytes;

/// How much of a long array or string is shown, and how much in all.
const MOST_ELEMENTS: u32 = 40;
const MOST_CHARACTERS: u32 = 200;
const MOST_TEXT: usize = 4000;

impl Value<'_> {
    fn show(&self, depth: usize, text: &mut String) {
        let is_full = text.len() > MOST_TEXT;
        let mut list = |open: &str, items: Vec<(String, Self)>, close: &str| {
            *text += open;
            for (index, (label, item)) in items.into_iter().enumerate() {
                text.extend([if index == 0 { "" } else { ", " }, &label]);
                item.show(depth + 1, text);
            }
            *text += close;
        };
        let name = self
            .ty
            .name
            .split('<')
            .next()
            .filter(|it| !it.starts_with('('))
            .unwrap_or_default();
        let fields = self
            .ty
            .fields
            .iter()
            .map(|it| (it.name.clone(), self.member(it)));
        let is_tuple = self.ty.fields.first().is_some_and(|it| it.name == "__0");
        match (self.ty.kind, self.elements()) {
            _ if depth > DEEPEST || is_full => *text += "…",
            (
                _,
                Some((
                    Self {
                        bytes: Bytes::At(start),
                        ..
                    },
                    count,
                )),
            ) if name == "&str" => {
                let bytes = Vec::from_iter(self.world.peek(start, count.min(MOST_CHARACTERS)));
                *text += &format!(
                    "{:?}{}",
                    String::from_utf8_lossy(&bytes),
                    if count > MOST_CHARACTERS { "…" } else { "" }
                );
            }
            (_, Some((first, count))) => {
                let shown =
                    (0..count.min(MOST_ELEMENTS >> depth)).map(|it| (String::new(), first.nth(it)));
                list(
                    "[",
                    shown.collect(),
                    &if count > MOST_ELEMENTS >> depth {
                        format!(", … {count} in all]")
                    } else {
                        "]".into()
                    },
                );
            }
            (Kind::Struct, _) if let Some((_, data)) = self.variant() => data.show(depth + 1, text),
            (Kind::Struct, _) if is_tuple => list(
                &format!("{name}("),
                fields.map(|(_, it)| (String::new(), it)).collect(),
                ")",
            ),
            (Kind::Struct, _) if !self.ty.fields.is_empty() => list(
                &format!("{name} {{ "),
                fields.map(|(name, it)| (name + ": ", it)).collect(),
                " }",
            ),
            (Kind::Struct, _) if self.ty.variants.is_empty() => *text += name,
            (kind, _) => match (self.scalar(), self.target()) {
                (Some(Scalar::Integer(address)), Some(target)) => {
                    *text += &format!("${address:05x}");
                    if depth == 0 && address != 0 && target.ty.kind != Kind::Alias {
                        *text += " → ";
                        target.show(depth + 1, text);
                    }
                }
                (Some(Scalar::Integer(code)), _) if kind == Kind::Char => {
                    *text += &format!("{:?}", char::from_u32(code as u32).unwrap_or('\u{FFFD}'))
                }
                (Some(Scalar::Integer(number)), _) if kind == Kind::Unsigned => {
                    *text += &number.cast_unsigned().to_string()
                }
                (Some(Scalar::Integer(number)), _) => *text += &number.to_string(),
                (Some(Scalar::Float(number)), _) if self.ty.size == Some(4) => {
                    *text += &format!("{:?}", number as f32)
                }
                (Some(Scalar::Float(number)), _) => *text += &format!("{number:?}"),
                (Some(Scalar::Name(name)), _) => *text += &name,
                (None, _) => *text += "<optimised away>",
            },
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.show(0, &mut text);
        let end = text.floor_char_boundary(MOST_TEXT);
        write!(
            f,
            "{}{}",
            &text[..end],
            if end < text.len() { "…" } else { "" }
        )
    }
}
