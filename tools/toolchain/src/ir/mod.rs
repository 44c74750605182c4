//! The part of LLVM's intermediate representation that `no_std` Rust needs, and its reader.

mod cursor;
mod float;
mod instruction;
mod lexer;
mod metadata;
mod module;
mod operand;
mod product;
mod types;
mod variables;

pub use metadata::{Metadata, Place, Scope};
pub use module::{parse, unsupported};
pub use types::Type;
pub use variables::Part;

/// `start.s` moves a program into alignment by a signed word.
pub const LARGEST_ALIGNMENT: u32 = 32768;

/// A function or a static, as an index into [`Module::symbols`].
pub type SymbolId = usize;
/// A value or a block, numbered within its function.
pub type LocalId = usize;

/// The symbol that first led to another, and the line in it that did. Roots have none.
pub type User = Option<(SymbolId, Option<Place>)>;

/// All that can be reached from the unmangled symbols, in the order of discovery.
pub struct Module<'a> {
    pub symbols: Vec<Symbol>,
    pub metadata: Metadata<'a>,
}

pub struct Symbol {
    pub name: String,
    pub user: User,
    pub item: Item,
}

pub struct Item {
    /// Whether other object files can see it.
    pub external: bool,
    pub section: Option<String>,
    /// Where it is defined.
    pub place: Option<Place>,
    pub kind: ItemKind,
}

pub enum ItemKind {
    Function(Function),
    Static(Static),
}

pub struct Static {
    pub constant: bool,
    /// The metadata that says which of Rust's statics it is, or is part of.
    pub node: Option<u32>,
    pub alignment: u32,
    /// `None` if it is defined elsewhere.
    pub initial: Option<Value>,
}

pub struct Function {
    pub result: Type,
    pub parameters: Vec<(Type, LocalId)>,
    /// Those of `cold`, `optsize`, `noinline` and `noreturn` that apply.
    pub hints: Vec<&'static str>,
    /// Empty if it is defined elsewhere.
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub label: LocalId,
    pub phis: Vec<Phi>,
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    pub exit_place: Option<Place>,
}

/// A value that depends on which block came before.
pub struct Phi {
    pub result: LocalId,
    pub ty: Type,
    pub sources: Vec<(LocalId, Value)>,
}

pub struct Instruction {
    pub place: Option<Place>,
    pub result: Option<LocalId>,
    pub ty: Type,
    pub operation: Operation,
}

pub enum Exit {
    Return(Option<Value>),
    Jump(LocalId),
    Branch {
        condition: Value,
        then: LocalId,
        otherwise: LocalId,
    },
    Switch {
        selector: Value,
        default: LocalId,
        cases: Vec<(Value, LocalId)>,
    },
    Unreachable,
}

impl Exit {
    pub fn targets(&self) -> Vec<LocalId> {
        match self {
            Self::Return(_) | Self::Unreachable => Vec::new(),
            Self::Jump(target) => vec![*target],
            Self::Branch {
                then, otherwise, ..
            } => vec![*then, *otherwise],
            Self::Switch { default, cases, .. } => cases
                .iter()
                .map(|&(_, target)| target)
                .chain([*default])
                .collect(),
        }
    }
}

#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub kind: ValueKind,
}

#[derive(Clone)]
pub enum ValueKind {
    Local(LocalId),
    Symbol(SymbolId),
    /// Sign-extended from its type's width, or the bits of a float.
    Integer(i128),
    /// Zero of any type. It also stands for `undef` and `poison`.
    Zero,
    Bytes(Vec<u8>),
    Aggregate(Vec<Value>),
    Computed(Box<Operation>),
}

impl Value {
    pub fn integer(ty: Type, number: i128) -> Self {
        let kind = ValueKind::Integer(number);
        Self { ty, kind }
    }

    pub fn computed(ty: Type, operation: Operation) -> Self {
        let kind = ValueKind::Computed(Box::new(operation));
        Self { ty, kind }
    }

    /// With its bits cut or extended.
    pub fn converted(self, ty: Type, signed: bool) -> Self {
        Self::computed(
            ty,
            Operation::Convert {
                signed,
                value: self,
            },
        )
    }

    pub fn combined(self, operator: Operator, right: Self) -> Self {
        let (ty, left, signed) = (self.ty.clone(), self, false);
        Self::computed(
            ty,
            Operation::Binary {
                operator,
                signed,
                left,
                right,
            },
        )
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self.kind {
            ValueKind::Integer(number) => Some(number as i64),
            ValueKind::Zero => Some(0),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub enum Operation {
    Copy(Value),
    Binary {
        operator: Operator,
        signed: bool,
        left: Value,
        right: Value,
    },
    /// `relation` is spelt as in C.
    Compare {
        relation: &'static str,
        signed: bool,
        left: Value,
        right: Value,
    },
    Convert {
        signed: bool,
        value: Value,
    },
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    /// `base + offset`, plus each index times its stride.
    Address {
        base: Value,
        offset: i32,
        indices: Vec<(Value, u32)>,
    },
    Extract {
        aggregate: Value,
        path: Vec<u32>,
    },
    Insert {
        aggregate: Value,
        member: Value,
        path: Vec<u32>,
    },
    /// A slot in the stack frame.
    Allocate {
        size: u32,
        alignment: u32,
    },
    /// A slot that has these holds nothing before its start or after its end.
    Lifetime {
        slot: LocalId,
        starts: bool,
    },
    Load(Access),
    Store(Access, Value),
    /// An `atomicrmw`, which gives the old value.
    Update {
        method: String,
        address: Value,
        operand: Value,
    },
    /// A `cmpxchg`, which gives the old value and whether it was the one expected.
    Exchange {
        address: Value,
        expected: Value,
        new: Value,
    },
    /// Tells a debugger what part of a variable is from here on, if that is known.
    Bind(Part, Option<Value>),
    Call {
        callee: Value,
        arguments: Vec<Argument>,
    },
    /// A call of `llvm.NAME`.
    Intrinsic {
        name: String,
        arguments: Vec<Argument>,
    },
    /// A fence or `black_box`: memory, and these values, may be looked at.
    Barrier(Vec<Argument>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

#[derive(Clone)]
pub struct Access {
    pub address: Value,
    pub alignment: u32,
    pub volatile: bool,
}

#[derive(Clone)]
pub struct Argument {
    pub value: Value,
    /// What a pointer is known to be a multiple of.
    pub alignment: u32,
}

impl Argument {
    /// Values of which no alignment is known.
    fn list(values: impl IntoIterator<Item = Value>) -> Vec<Self> {
        let alignment = 1;
        Vec::from_iter(values.into_iter().map(|value| Self { value, alignment }))
    }
}
