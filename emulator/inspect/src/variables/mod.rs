//! A program's variables and their types, from its DWARF.

mod read;
mod show;
mod types;
mod value;
mod world;

use std::collections::HashMap;
use std::ops::Range;

use addr2line::gimli::Encoding;

use types::{Type, TypeId};
pub use value::{Scalar, Value};
pub use world::World;

/// How far types and pointers are followed, since they may go round in a circle.
const DEEPEST: usize = 6;

pub struct Variable {
    /// A static's has its modules.
    pub name: String,
    ty: Option<TypeId>,
    /// A DWARF expression for each stretch of code.
    locations: Vec<(Range<u64>, Vec<u8>)>,
    encoding: Encoding,
}

/// A function, an inlined call or a block.
struct Scope {
    code: Vec<Range<u64>>,
    is_function: bool,
    variables: Vec<Variable>,
}

#[derive(Default)]
pub struct Variables {
    /// Each comes after those that it lies within.
    scopes: Vec<Scope>,
    pub statics: Vec<Variable>,
    types: HashMap<TypeId, Type>,
}

impl Variables {
    /// The arguments and locals at an address, the innermost first: those of its own function, and
    /// then of each function that this has been inlined in.
    pub fn locals(&self, address: u32) -> Vec<Vec<&Variable>> {
        let is_around = |scope: &&Scope| scope.code.iter().any(|it| it.contains(&address.into()));
        let scopes = Vec::from_iter(self.scopes.iter().rev().filter(is_around));
        let functions = scopes.split_inclusive(|it| it.is_function);
        functions
            .map(|scopes| {
                scopes
                    .iter()
                    .flat_map(|it| it.variables.iter().rev())
                    .collect()
            })
            .collect()
    }
}
