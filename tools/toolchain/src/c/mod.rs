//! Writes a module as GNU C.
//!
//! Symbol `n` is `itemn`, value `n` is `vn` and block `n` is `bn`. Assembler labels give the
//! symbols their own names back, for the linker and for debuggers.

mod atomic;
mod data;
mod expression;
mod frame;
mod function;
mod integer;
mod intrinsics;
mod lines;
mod memory;
mod wide;

use std::collections::{BTreeMap, BTreeSet};

use crate::ir::{self, ItemKind, Module, Place, Symbol, Type};
use crate::{Construct, Error, names};
use integer::Width;
use lines::Lines;

type Emitted<T = String> = Result<T, Construct>;

/// A module in C, with what a debugger needs to show it as Rust.
pub struct Translation {
    pub c: String,
    /// The label of each static that has a Rust path and no symbol, by that path.
    pub statics: BTreeMap<String, String>,
    /// Every line that has code.
    pub places: BTreeSet<Place>,
}

/// The macro or the function of the prelude that a symbol stands for.
fn prelude_name(symbol: &Symbol) -> Option<String> {
    let path = names::path_of(&symbol.name);
    match path.strip_prefix("__rustc::__rdl_") {
        Some(name @ ("alloc" | "alloc_zeroed" | "dealloc" | "realloc")) => {
            Some(format!("heap_{name}"))
        }
        Some(_) => None,
        None => (path.starts_with("__ql_a6_") || path == "__ql_mulu").then_some(path),
    }
}

/// `heap` is its size in bytes.
pub fn emit(module: &Module, heap: u32) -> Result<Translation, Error> {
    let is_macro = |id: &usize| prelude_name(&module.symbols[*id]).is_some();
    let mut emitter = Emitter {
        macros: (0..module.symbols.len()).filter(is_macro).collect(),
        ..Emitter::default()
    };
    let (mut declarations, mut definitions) = (String::new(), String::new());
    for (id, symbol) in module.symbols.iter().enumerate() {
        let name = format!("item{id}");
        let refusal = |construct, place: Option<Place>| {
            let place = place.or(symbol.item.place.clone());
            ir::unsupported(
                &module.symbols,
                (&symbol.name, &symbol.user),
                construct,
                place,
            )
        };
        if let Some(own) = prelude_name(symbol) {
            if own.starts_with("heap_") && heap == 0 {
                return Err(refusal(Construct::NoHeap, None));
            }
            declarations += &format!("#define {name} {own}\n");
            continue;
        }
        let item = match &symbol.item.kind {
            ItemKind::Function(function) => emitter.function(&name, function),
            ItemKind::Static(data) => emitter.static_item(&name, data),
        };
        let place = emitter.place.take();
        let item = item.map_err(|construct| refusal(construct, place))?;
        let storage = if symbol.item.external { "" } else { "static " };
        let mut attributes = item.attributes;
        attributes.extend(
            symbol
                .item
                .section
                .iter()
                .map(|name| format!("section(\"{name}\")")),
        );
        declarations += &format!(
            "{}{} __asm__(\"{}\") __attribute__(({}));\n",
            if symbol.item.external {
                "extern "
            } else {
                storage
            },
            item.declarator,
            label(id, symbol),
            attributes.join(", "),
        );
        if let Some(body) = item.body {
            definitions += &format!("\n// {:#}\n", rustc_demangle::demangle(&symbol.name));
            let mut lines = Lines::default();
            lines.write(
                &symbol
                    .item
                    .place
                    .clone()
                    .filter(|_| matches!(symbol.item.kind, ItemKind::Function(_))),
                &format!("{storage}{} {body}\n", item.declarator),
            );
            definitions += &lines.text;
            emitter.places.append(&mut lines.places);
        }
    }
    let prelude = concat!(
        include_str!("prelude.h"),
        include_str!("wide.h"),
        include_str!("heap.h")
    );
    let symbols = module.symbols.iter();
    let is_named_static = |(_, symbol): &(usize, &Symbol)| {
        let is_static = matches!(symbol.item.kind, ItemKind::Static(_));
        is_static && !symbol.item.external && rustc_demangle::try_demangle(&symbol.name).is_ok()
    };
    let statics = symbols.enumerate().filter(is_named_static);
    Ok(Translation {
        statics: statics
            .map(|(id, symbol)| (names::path_of(&symbol.name), label(id, symbol)))
            .collect(),
        c: [
            &format!("#define HEAP_SIZE {heap}\n"),
            prelude,
            &emitter.typedefs,
            &declarations,
            &definitions,
        ]
        .concat(),
        places: emitter.places,
    })
}

/// A static of this module alone has a label that stays out of the ELF file.
fn label(id: usize, symbol: &Symbol) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.".contains(&byte);
    match symbol.item.kind {
        _ if symbol.item.external => symbol.name.clone(),
        ItemKind::Function(_) if symbol.name.bytes().all(is_plain) => symbol.name.clone(),
        _ => format!(".Litem{id}"),
    }
}

/// A function or a static, in C.
struct Item {
    declarator: String,
    attributes: Vec<String>,
    body: Option<String>,
}

#[derive(Default)]
struct Emitter {
    aggregates: Vec<Type>,
    typedefs: String,
    places: BTreeSet<Place>,
    /// Of the instruction in hand.
    place: Option<Place>,
    /// The symbols that stand for macros of the prelude.
    macros: BTreeSet<usize>,
}

impl Emitter {
    fn type_name(&mut self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".to_owned(),
            Type::Pointer => "ptr".to_owned(),
            Type::Integer(bits) | Type::Float(bits) => Width(*bits).type_name(),
            Type::Array { .. } | Type::Struct { .. } => {
                let known = self.aggregates.iter().position(|known| known == ty);
                format!("t{}", known.unwrap_or_else(|| self.define_aggregate(ty)))
            }
        }
    }

    /// Aggregate values never touch memory, so their layout is ours to choose. With fields of
    /// at least 32 bits, a pair is returned in D0 and D1 without being packed.
    fn define_aggregate(&mut self, ty: &Type) -> usize {
        let mut fields = String::new();
        for (index, (_, field)) in ty.members().enumerate() {
            let name = match field {
                Type::Integer(..=32) => "u32".to_owned(),
                _ => self.type_name(field),
            };
            fields += &format!("{name} f{index}; ");
        }
        let id = self.aggregates.len();
        self.aggregates.push(ty.clone());
        self.typedefs += &format!("typedef struct {{ {fields}}} t{id};\n");
        id
    }

    /// GCC would look for a returned pointer in A0. As an integer it is in D0, like any result.
    fn result_type_name(&mut self, ty: &Type) -> String {
        self.type_name(if *ty == Type::Pointer {
            &Type::Integer(32)
        } else {
            ty
        })
    }
}

fn parameter_list(parameters: Vec<String>) -> String {
    if parameters.is_empty() {
        "void".to_owned()
    } else {
        parameters.join(", ")
    }
}
