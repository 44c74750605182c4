//! Functions: a variable for each value, and a label for each block.

use std::collections::{BTreeSet, HashMap};

use super::frame::Frame;
use super::lines::Lines;
use super::{Emitted, Emitter, Item, parameter_list};
use crate::ir::{Block, Exit, Function, Instruction, LocalId, Operation, Part, Type, Value};

/// For each jump from one block to another, the assignments that feed the second block's phis.
type Handovers = HashMap<(LocalId, LocalId), String>;

impl Emitter {
    pub(super) fn function(&mut self, name: &str, function: &Function) -> Emitted<Item> {
        let defined = !function.blocks.is_empty();
        let parameters = (function.parameters.iter())
            .map(|(ty, id)| {
                self.type_name(ty)
                    + &if defined {
                        format!(" v{id}")
                    } else {
                        String::new()
                    }
            })
            .collect();
        Ok(Item {
            declarator: format!(
                "{} {name}({})",
                self.result_type_name(&function.result),
                parameter_list(parameters)
            ),
            attributes: function.hints.iter().map(|&hint| hint.to_owned()).collect(),
            body: defined.then(|| self.body(function)).transpose()?,
        })
    }

    fn body(&mut self, function: &Function) -> Emitted {
        let handovers = self.handovers(&function.blocks)?;
        let mut variables = Frame::of(&function.blocks).declarations();
        let parts = parts(&function.blocks);
        for (part, ty) in parts.iter().filter_map(|it| Some((it, it.ty()?))) {
            variables += &format!(" {} {part};", self.type_name(&ty));
        }
        let mut lines = Lines::default();
        for block in &function.blocks {
            lines.write(&None, &format!("b{}:;", block.label));
            for phi in &block.phis {
                let id = phi.result;
                variables += &format!(" {} v{id}, next{id};", self.type_name(&phi.ty));
                lines.write(&None, &format!("v{id} = next{id};"));
            }
            for instruction in &block.instructions {
                self.place.clone_from(&instruction.place);
                match &instruction.operation {
                    Operation::Bind(part, value) => {
                        lines.write(&None, &self.binding(*part, value, &parts)?)
                    }
                    _ => self.instruction(instruction, &mut variables, &mut lines)?,
                }
            }
            lines.write(&block.exit_place, &self.exit(block, &handovers)?);
        }
        self.places.append(&mut lines.places);
        Ok(format!("{{ {variables} {}}}", lines.text))
    }

    /// Nothing reads these variables, so GCC makes no code for them, but notes where their values are.
    fn binding(&mut self, part: Part, value: &Option<Value>, parts: &BTreeSet<Part>) -> Emitted {
        let same_variable = parts.range(
            Part {
                offset: 0,
                size: 0,
                ..part
            }..,
        );
        let same_variable =
            same_variable.take_while(|it| (it.variable, it.call) == (part.variable, part.call));
        let mut c = String::new();
        for &other in same_variable.filter(|it| it.overlaps(part) && it.ty().is_some()) {
            c += &match value {
                Some(value) if other == part => format!("{part} = {};", self.value(value)?),
                _ => format!("FORGET({other})"),
            };
        }
        Ok(c)
    }

    /// The phis of a block all change at once, so each is fed through a second variable.
    fn handovers(&mut self, blocks: &[Block]) -> Emitted<Handovers> {
        let mut handovers = Handovers::new();
        for block in blocks {
            for phi in &block.phis {
                for (source, value) in &phi.sources {
                    *handovers.entry((*source, block.label)).or_default() +=
                        &format!("next{} = {}; ", phi.result, self.value(value)?);
                }
            }
        }
        Ok(handovers)
    }

    fn instruction(
        &mut self,
        instruction: &Instruction,
        variables: &mut String,
        lines: &mut Lines,
    ) -> Emitted<()> {
        let Instruction {
            place,
            result,
            ty,
            operation,
        } = instruction;
        match (result, operation) {
            (_, Operation::Allocate { .. } | Operation::Lifetime { .. }) => {}
            (Some(id), _) => {
                *variables += &format!(" {} v{id};", self.type_name(ty));
                lines.write(
                    place,
                    &format!("v{id} = {};", self.operation(ty, operation)?),
                );
            }
            (None, _) => lines.write(place, &format!("{};", self.operation(ty, operation)?)),
        }
        Ok(())
    }

    fn exit(&mut self, block: &Block, handovers: &Handovers) -> Emitted {
        let jump = |target: &LocalId| {
            let handover = handovers
                .get(&(block.label, *target))
                .map_or("", String::as_str);
            format!("{{ {handover}goto b{target}; }}")
        };
        Ok(match &block.exit {
            Exit::Return(None) => "return;".to_owned(),
            Exit::Return(Some(value)) if value.ty == Type::Pointer => {
                format!("return (u32){};", self.value(value)?)
            }
            Exit::Return(Some(value)) => format!("return {};", self.value(value)?),
            Exit::Jump(target) => jump(target),
            Exit::Branch {
                condition,
                then,
                otherwise,
            } => {
                format!(
                    "if ({}) {} else {}",
                    self.value(condition)?,
                    jump(then),
                    jump(otherwise)
                )
            }
            Exit::Switch {
                selector,
                default,
                cases,
            } if selector.ty.is_wide() => {
                let mut chain = String::new();
                for (value, target) in cases {
                    chain += &format!(
                        "if (!{}) {} ",
                        self.wide_comparison(selector, value, false)?,
                        jump(target)
                    );
                }
                chain + &jump(default)
            }
            Exit::Switch {
                selector,
                default,
                cases,
            } => {
                let mut switch = format!("switch ({}) {{ ", self.value(selector)?);
                for (value, target) in cases {
                    switch += &format!("case {}: {} ", self.value(value)?, jump(target));
                }
                format!("{switch}default: {} }}", jump(default))
            }
            Exit::Unreachable => "__builtin_unreachable();".to_owned(),
        })
    }
}

/// The parts of Rust's variables that are ever known.
fn parts(blocks: &[Block]) -> BTreeSet<Part> {
    let instructions = blocks.iter().flat_map(|block| &block.instructions);
    let known = instructions.filter_map(|it| match it.operation {
        Operation::Bind(part, Some(_)) => Some(part),
        _ => None,
    });
    known.collect()
}
