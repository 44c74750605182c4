//! Reads the blocks of a function.

use super::cursor::{self, Parsed, unexpected};
use super::lexer::Token;
use super::operand::Parser;
use super::{
    Access, Argument, Block, Exit, Instruction, LocalId, Operation, Operator, Phi, Place, Type,
    Value,
};
use crate::Construct;

/// Intrinsics that only inform LLVM's optimiser.
const REMARKS: [&str; 4] = [
    "llvm.assume",
    "llvm.experimental.noalias.",
    "llvm.sideeffect",
    "llvm.donothing",
];

impl Parser<'_, '_> {
    /// The block that starts here, whose label has been read.
    pub fn block(&mut self, label: LocalId) -> Parsed<Block> {
        let (mut phis, mut instructions) = (Vec::new(), Vec::new());
        loop {
            let result = match self.cursor.peek() {
                Token::Local(_) => {
                    let result = self.local()?;
                    self.cursor.expect_mark('=')?;
                    Some(result)
                }
                _ => None,
            };
            if let Token::AttributeGroup(record) = self.cursor.peek() {
                instructions.extend(self.binding(record).map(|operation| Instruction {
                    place: None,
                    result: None,
                    ty: Type::Void,
                    operation,
                }));
                self.cursor.next_line();
                continue;
            }
            if self.is_remark() {
                self.cursor.next_line();
                continue;
            }
            match (self.cursor.word()?, result) {
                (opcode @ ("ret" | "br" | "switch" | "unreachable"), _) => {
                    let (exit, exit_place) = (self.exit(opcode)?, self.place());
                    self.cursor.next_line();
                    return Ok(Block {
                        label,
                        phis,
                        instructions,
                        exit,
                        exit_place,
                    });
                }
                ("phi", Some(result)) => phis.push(self.phi(result)?),
                (opcode, _) => {
                    let place = self.place();
                    let (ty, operation) = self.operation(opcode)?;
                    instructions.push(Instruction {
                        place,
                        result,
                        ty,
                        operation,
                    });
                }
            }
            self.cursor.next_line();
        }
    }

    /// Where the rest of this line comes from.
    pub fn place(&self) -> Option<Place> {
        self.metadata.place(self.cursor.debug_node()?)
    }

    fn is_remark(&self) -> bool {
        self.cursor.rest_of_line().any(|token| match token {
            Token::Global(name) => REMARKS.iter().any(|remark| name.starts_with(remark)),
            _ => false,
        })
    }

    pub fn local(&mut self) -> Parsed<LocalId> {
        match self.cursor.take() {
            Token::Local(name) => Ok(self.locals.number(name)),
            other => Err(unexpected(other)),
        }
    }

    fn target(&mut self) -> Parsed<LocalId> {
        self.cursor.accept_mark(',');
        self.cursor.expect(Token::Word("label"))?;
        self.local()
    }

    fn exit(&mut self, opcode: &str) -> Parsed<Exit> {
        Ok(match opcode {
            "ret" if self.cursor.accept_word("void") => Exit::Return(None),
            "ret" => Exit::Return(Some(self.operand()?)),
            "br" if self.cursor.peek() == Token::Word("label") => Exit::Jump(self.target()?),
            "br" => Exit::Branch {
                condition: self.operand()?,
                then: self.target()?,
                otherwise: self.target()?,
            },
            "switch" => {
                let (selector, default) = (self.operand()?, self.target()?);
                self.cursor.next_line();
                let cases = self.list(']', |parser| {
                    let case = (parser.operand()?, parser.target()?);
                    parser.cursor.next_line();
                    Ok(case)
                })?;
                Exit::Switch {
                    selector,
                    default,
                    cases,
                }
            }
            _ => Exit::Unreachable,
        })
    }

    fn phi(&mut self, result: LocalId) -> Parsed<Phi> {
        let ty = self.ty()?;
        let mut sources = Vec::new();
        while self.cursor.accept_mark('[') {
            let value = self.value(ty.clone())?;
            self.cursor.expect_mark(',')?;
            sources.push((self.local()?, value));
            self.cursor.expect_mark(']')?;
            self.cursor.accept_mark(',');
        }
        Ok(Phi {
            result,
            ty,
            sources,
        })
    }

    /// What follows an opcode, and the type of the result.
    pub fn operation(&mut self, opcode: &str) -> Parsed<(Type, Operation)> {
        if self.cursor.line_has("i256") {
            let value = self.product_operation(opcode)?;
            return Ok((value.ty.clone(), Operation::Copy(value)));
        }
        if let Some((operator, signed)) = binary_operator(opcode) {
            let (left, right) = self.pair()?;
            return Ok((
                left.ty.clone(),
                Operation::Binary {
                    operator,
                    signed,
                    left,
                    right,
                },
            ));
        }
        if let Some(value) = self.float_operation(opcode)? {
            return Ok((value.ty.clone(), Operation::Copy(value)));
        }
        Ok(match opcode {
            "icmp" => (Type::BOOL, self.comparison()?),
            "trunc" | "zext" | "sext" | "ptrtoint" | "ptrtoaddr" | "inttoptr" | "bitcast" => {
                let ((value, ty), signed) = (self.conversion()?, opcode == "sext");
                (ty, Operation::Convert { signed, value })
            }
            "freeze" => {
                let value = self.operand()?;
                (value.ty.clone(), Operation::Copy(value))
            }
            "select" => {
                let (condition, then, otherwise) =
                    (self.operand()?, self.next_operand()?, self.next_operand()?);
                (
                    then.ty.clone(),
                    Operation::Select {
                        condition,
                        then,
                        otherwise,
                    },
                )
            }
            "getelementptr" => (Type::Pointer, self.address()?),
            "extractvalue" => {
                let aggregate = self.operand()?;
                let (ty, path) = self.path(&aggregate.ty)?;
                (ty, Operation::Extract { aggregate, path })
            }
            "insertvalue" => {
                let (aggregate, member) = (self.operand()?, self.next_operand()?);
                let (_, path) = self.path(&aggregate.ty)?;
                (
                    aggregate.ty.clone(),
                    Operation::Insert {
                        aggregate,
                        member,
                        path,
                    },
                )
            }
            "alloca" => {
                let ty = self.ty()?;
                if self.cursor.accept_operand_comma() {
                    return Err(Construct::Unknown("alloca with a count".to_owned()));
                }
                let (size, alignment) = (ty.size(), self.storage_alignment(&ty)?);
                (Type::Pointer, Operation::Allocate { size, alignment })
            }
            "load" | "store" => self.access(opcode)?,
            "fence" => (Type::Void, Operation::Barrier(Vec::new())),
            "call" | "tail" | "notail" | "musttail" => self.call()?,
            "callbr" => return Err(Construct::InlineAssembly),
            "extractelement" | "insertelement" | "shufflevector" => return Err(Construct::Vector),
            "atomicrmw" => {
                self.cursor.accept_word("volatile");
                let (method, address, operand) = (
                    self.cursor.word()?.into(),
                    self.operand()?,
                    self.next_operand()?,
                );
                (
                    operand.ty.clone(),
                    Operation::Update {
                        method,
                        address,
                        operand,
                    },
                )
            }
            "cmpxchg" => {
                let (address, expected, new) =
                    (self.operand()?, self.next_operand()?, self.next_operand()?);
                let (packed, fields) = (false, vec![new.ty.clone(), Type::BOOL]);
                (
                    Type::Struct { packed, fields },
                    Operation::Exchange {
                        address,
                        expected,
                        new,
                    },
                )
            }
            _ => return Err(Construct::Unknown(opcode.to_owned())),
        })
    }

    /// A value, and the type that it is to have.
    pub fn conversion(&mut self) -> Parsed<(Value, Type)> {
        let value = self.operand()?;
        self.cursor.expect(Token::Word("to"))?;
        Ok((value, self.ty()?))
    }

    /// Two values of one type, which only a constant expression repeats.
    pub fn pair(&mut self) -> Parsed<(Value, Value)> {
        let left = self.operand()?;
        self.cursor.expect_mark(',')?;
        if matches!(self.cursor.peek(), Token::Word(word) if cursor::integer_width(word).is_some())
        {
            self.cursor.take();
        }
        let right = self.value(left.ty.clone())?;
        Ok((left, right))
    }

    fn comparison(&mut self) -> Parsed<Operation> {
        self.cursor.accept_word("samesign");
        let predicate = self.cursor.word()?;
        let relation = match predicate {
            "eq" => "==",
            "ne" => "!=",
            "ult" | "slt" => "<",
            "ule" | "sle" => "<=",
            "ugt" | "sgt" => ">",
            "uge" | "sge" => ">=",
            _ => return Err(unexpected(Token::Word(predicate))),
        };
        let (left, right) = self.pair()?;
        Ok(Operation::Compare {
            relation,
            signed: predicate.starts_with('s'),
            left,
            right,
        })
    }

    fn address(&mut self) -> Parsed<Operation> {
        // The first index steps over whole values, as if the pointer were to an array of them.
        let mut ty = Type::Array {
            length: 0,
            element: Box::new(self.ty()?),
        };
        let base = self.next_operand()?;
        let (mut offset, mut indices) = (0u32, Vec::new());
        while self.cursor.accept_operand_comma() {
            let index = self.operand()?;
            let (distance, inner) = match (&ty, index.as_integer()) {
                (Type::Array { element, .. }, Some(index)) => {
                    (element.size().wrapping_mul(index as u32), &**element)
                }
                (Type::Array { element, .. }, None) => {
                    indices.push((index, element.size()));
                    (0, &**element)
                }
                (_, field) => member(&ty, field.and_then(|field| field.try_into().ok()))?,
            };
            offset = offset.wrapping_add(distance);
            ty = inner.clone();
        }
        Ok(Operation::Address {
            base,
            offset: offset.cast_signed(),
            indices,
        })
    }

    /// Indices into nested aggregates, and the type that they lead to.
    fn path(&mut self, mut ty: &Type) -> Parsed<(Type, Vec<u32>)> {
        let mut path = Vec::new();
        while self.cursor.accept_operand_comma() {
            let index = self.cursor.number()?;
            (_, ty) = member(ty, Some(index))?;
            path.push(index);
        }
        Ok((ty.clone(), path))
    }

    fn access(&mut self, opcode: &str) -> Parsed<(Type, Operation)> {
        let volatile = self.cursor.line_has("volatile") || self.cursor.line_has("atomic");
        let ty = self.ty()?;
        let stored = (opcode == "store")
            .then(|| self.value(ty.clone()))
            .transpose()?;
        let address = self.next_operand()?;
        let access = Access {
            address,
            alignment: self.cursor.alignment().unwrap_or(1),
            volatile,
        };
        Ok(match stored {
            Some(value) => (Type::Void, Operation::Store(access, value)),
            None => (ty, Operation::Load(access)),
        })
    }

    fn call(&mut self) -> Parsed<(Type, Operation)> {
        let result = self.ty()?;
        let operation = match self.cursor.peek() {
            Token::Mark('(') => return Err(Construct::Variadic),
            Token::Word("asm") => {
                self.cursor.skip_attributes()?;
                if self.cursor.take() != Token::Text("") || result != Type::Void {
                    return Err(Construct::InlineAssembly);
                }
                self.cursor.expect_mark(',')?;
                let _constraints = self.cursor.take();
                Operation::Barrier(self.arguments()?)
            }
            Token::Global(name) if let Some(event) = name.strip_prefix("llvm.lifetime.") => {
                let slot = self.cursor.rest_of_line().find_map(|token| match token {
                    Token::Local(slot) => Some(slot),
                    _ => None,
                });
                // The slot is `poison` if it has been optimised away, and no local has an empty name.
                let slot = self.locals.number(slot.unwrap_or_default());
                Operation::Lifetime {
                    slot,
                    starts: event.starts_with("start"),
                }
            }
            Token::Global(name) if let Some(name) = name.strip_prefix("llvm.") => {
                self.cursor.take();
                let (name, arguments) = (name.to_owned(), self.arguments()?);
                match self.float_intrinsic(&result, &name, &arguments) {
                    Some(value) => Operation::Copy(value),
                    None => Operation::Intrinsic { name, arguments },
                }
            }
            _ => Operation::Call {
                callee: self.value(Type::Pointer)?,
                arguments: self.arguments()?,
            },
        };
        Ok((result, operation))
    }

    fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        self.cursor.expect_mark('(')?;
        self.list(')', |parser| {
            let ty = parser.ty()?;
            let alignment = parser.cursor.skip_attributes()?;
            Ok(Argument {
                value: parser.value(ty)?,
                alignment,
            })
        })
    }
}

fn member(ty: &Type, index: Option<u32>) -> Parsed<(u32, &Type)> {
    index
        .and_then(|index| ty.members().nth(index as usize))
        .ok_or_else(|| Construct::Unknown("an index outside its aggregate".to_owned()))
}

/// The operator, and whether it takes its operands as signed.
fn binary_operator(opcode: &str) -> Option<(Operator, bool)> {
    Some(match opcode {
        "add" => (Operator::Add, false),
        "sub" => (Operator::Subtract, false),
        "mul" => (Operator::Multiply, false),
        "udiv" | "sdiv" => (Operator::Divide, opcode == "sdiv"),
        "urem" | "srem" => (Operator::Remainder, opcode == "srem"),
        "shl" => (Operator::ShiftLeft, false),
        "lshr" | "ashr" => (Operator::ShiftRight, opcode == "ashr"),
        "and" => (Operator::And, false),
        "or" => (Operator::Or, false),
        "xor" => (Operator::Xor, false),
        _ => return None,
    })
}
