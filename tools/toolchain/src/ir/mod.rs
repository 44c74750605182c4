//! The part of LLVM's intermediate representation that `no_std` Rust needs, and its reader.

mod cursor;
mod instruction;
mod lexer;
mod module;
mod operand;
mod place;
mod types;

pub use module::parse;
pub use place::Place;
pub use types::Type;

/// `start.s` moves a program into alignment by a signed word.
pub const LARGEST_ALIGNMENT: u32 = 32768;

/// A function or a static, as an index into [`Module::symbols`].
pub type SymbolId = usize;
/// A value or a block, numbered within its function.
pub type LocalId = usize;

/// All that can be reached from the unmangled symbols, in the order of discovery.
pub struct Module {
    pub symbols: Vec<Symbol>,
}

pub struct Symbol {
    pub name: String,
    /// The symbol that first led here. Roots have none.
    pub user: Option<SymbolId>,
    pub item: Item,
}

pub struct Item {
    /// Whether other object files can see it.
    pub external: bool,
    pub section: Option<String>,
    pub kind: ItemKind,
}

pub enum ItemKind {
    Function(Function),
    Static(Static),
}

pub struct Static {
    pub constant: bool,
    pub alignment: u32,
    /// `None` if it is defined elsewhere.
    pub initial: Option<Value>,
}

pub struct Function {
    pub place: Option<Place>,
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

pub struct Value {
    pub ty: Type,
    pub kind: ValueKind,
}

pub enum ValueKind {
    Local(LocalId),
    Symbol(SymbolId),
    /// Sign-extended from its type's width.
    Integer(i64),
    /// Zero of any type. It also stands for `undef` and `poison`.
    Zero,
    Bytes(Vec<u8>),
    Aggregate(Vec<Value>),
    Computed(Box<Operation>),
}

impl Value {
    pub fn as_integer(&self) -> Option<i64> {
        match self.kind {
            ValueKind::Integer(number) => Some(number),
            ValueKind::Zero => Some(0),
            _ => None,
        }
    }
}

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

pub struct Access {
    pub address: Value,
    pub alignment: u32,
    pub volatile: bool,
}

pub struct Argument {
    pub value: Value,
    /// What a pointer is known to be a multiple of.
    pub alignment: u32,
}
