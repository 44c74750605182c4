//! Reads a module. Only what the roots reach is parsed, so unused code cannot stop a build.

use std::collections::{BTreeMap, HashMap};

use super::cursor::{Cursor, Parsed, unexpected};
use super::lexer::{self, Token};
use super::operand::{Names, Parser};
use super::place::Metadata;
use super::{Function, Item, ItemKind, Module, Static, Symbol, SymbolId};
use crate::{Construct, Error};

const HINTS: [&str; 4] = ["cold", "optsize", "noinline", "noreturn"];

/// `own_crates` are those whose lines a debugger should show, where others' are inlined in them.
pub fn parse(text: &str, own_crates: &[String]) -> Result<Module, Error> {
    let mut outline = Outline::of(text)?;
    outline.metadata.own_crates = own_crates;
    let mut names = Names::default();
    for root in outline.roots() {
        names.number(root);
    }
    let mut users = vec![None; names.in_order.len()];
    let mut module = Module {
        symbols: Vec::new(),
    };
    while let Some(name) = names.in_order.get(module.symbols.len()).cloned() {
        let id = module.symbols.len();
        let user = users[id];
        let item = (outline.parse(&name, &mut names))
            .map_err(|construct| module.unsupported(&name, user, construct))?;
        users.resize(names.in_order.len(), Some(id));
        module.symbols.push(Symbol { name, user, item });
    }
    Ok(module)
}

impl Module {
    /// The error for a construct in `name`, with the chain of symbols that leads there.
    pub fn unsupported(&self, name: &str, user: Option<SymbolId>, construct: Construct) -> Error {
        let demangle = |name| format!("{:#}", rustc_demangle::demangle(name));
        let users = std::iter::successors(user, |&id| self.symbols[id].user);
        Error::Unsupported {
            function: demangle(name),
            used_by: users.map(|id| demangle(&self.symbols[id].name)).collect(),
            construct,
        }
    }
}

/// Where the text of each named thing is.
#[derive(Default)]
struct Outline<'a> {
    items: BTreeMap<&'a str, &'a str>,
    named_types: HashMap<&'a str, &'a str>,
    attribute_groups: HashMap<&'a str, &'a str>,
    metadata: Metadata<'a>,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Result<Self, Error> {
        let mut outline = Self::default();
        let mut rest = text;
        while !rest.is_empty() {
            let end = if rest.starts_with("define ") {
                "\n}"
            } else {
                "\n"
            };
            let (entry, after) =
                rest.split_at(rest.find(end).map_or(rest.len(), |at| at + end.len()));
            outline.add(entry)?;
            rest = after;
        }
        Ok(outline)
    }

    fn add(&mut self, entry: &'a str) -> Result<(), Error> {
        let mut heading = std::iter::successors(lexer::split_token(entry), |(_, rest)| {
            lexer::split_token(rest.trim_start())
        });
        match heading.next() {
            Some((Token::Global(name), _)) => drop(self.items.insert(name, entry)),
            Some((Token::Local(name), rest)) => {
                self.named_types
                    .insert(name, rest.trim_start_matches([' ', '=']));
            }
            Some((Token::Metadata(name), rest)) => drop(self.metadata.nodes.insert(name, rest)),
            Some((Token::Word("module"), _)) => return Err(Error::GlobalAssembly),
            Some((Token::Word("attributes"), _)) => {
                if let Some((Token::AttributeGroup(name), rest)) = heading.next() {
                    self.attribute_groups.insert(name, rest);
                }
            }
            Some((Token::Word("define" | "declare"), _)) => {
                self.items
                    .extend(heading.find_map(|(token, _)| match token {
                        Token::Global(name) => Some((name, entry)),
                        _ => None,
                    }));
            }
            _ => {}
        }
        Ok(())
    }

    /// What is defined here under a name that assembly code could use.
    fn roots(&self) -> impl Iterator<Item = &'a str> {
        let unmangled =
            |name: &str| !name.starts_with("llvm.") && rustc_demangle::try_demangle(name).is_err();
        let exported = |text: &str| {
            let heading = Cursor::new(text.lines().next().unwrap_or_default());
            !["declare", "external", "internal", "private"]
                .iter()
                .any(|word| heading.line_has(word))
        };
        (self.items.iter())
            .filter(move |(name, text)| unmangled(name) && exported(text))
            .map(|(name, _)| *name)
    }

    fn parse(&self, name: &str, symbols: &mut Names) -> Parsed<Item> {
        let text = self
            .items
            .get(name)
            .ok_or_else(|| unexpected(Token::Global(name)))?;
        let cursor = Cursor::new(text);
        let external = !cursor.line_has("internal") && !cursor.line_has("private");
        let section = match cursor.after("section") {
            Some(Token::Text(section)) => Some(section.to_owned()),
            _ => None,
        };
        let hints = self.hints(&cursor);
        let mut parser = Parser {
            cursor,
            named_types: &self.named_types,
            metadata: &self.metadata,
            symbols,
            locals: Names::default(),
        };
        let kind = match parser.cursor.take() {
            Token::Global(_) => ItemKind::Static(parser.static_item()?),
            keyword => {
                ItemKind::Function(parser.function(keyword == Token::Word("define"), hints)?)
            }
        };
        Ok(Item {
            external,
            section,
            kind,
        })
    }

    fn hints(&self, heading: &Cursor<'_>) -> Vec<&'static str> {
        let group = heading.rest_of_line().find_map(|token| match token {
            Token::AttributeGroup(name) => self.attribute_groups.get(name),
            _ => None,
        });
        let group = Cursor::new(group.unwrap_or(&""));
        HINTS
            .into_iter()
            .filter(|hint| group.line_has(hint))
            .collect()
    }
}

impl Parser<'_, '_> {
    fn static_item(&mut self) -> Parsed<Static> {
        self.cursor.expect_mark('=')?;
        if let Some(word) = ["alias", "thread_local"]
            .iter()
            .find(|word| self.cursor.line_has(word))
        {
            return Err(unexpected(Token::Word(word)));
        }
        let constant = self.cursor.line_has("constant");
        let defined = !self.cursor.line_has("external");
        let ty = self.ty()?;
        let alignment = self.storage_alignment(&ty)?;
        let initial = defined.then(|| self.value(ty)).transpose()?;
        Ok(Static {
            constant,
            alignment,
            initial,
        })
    }

    fn function(&mut self, defined: bool, hints: Vec<&'static str>) -> Parsed<Function> {
        let place = self.place();
        let result = self.ty()?;
        let _name = self.cursor.take();
        self.cursor.expect_mark('(')?;
        let parameters = self.list(')', |parser| {
            let ty = parser.ty()?;
            parser.cursor.skip_attributes()?;
            Ok((ty, if defined { parser.local()? } else { 0 }))
        })?;
        self.cursor.next_line();

        let mut blocks = Vec::new();
        while defined && !self.cursor.accept_mark('}') {
            let label = match self.cursor.peek() {
                Token::Label(name) => {
                    self.cursor.next_line();
                    self.locals.number(name)
                }
                // An entry block without a label has the number after those of the parameters.
                _ => {
                    let numbered = self
                        .locals
                        .in_order
                        .iter()
                        .filter(|name| name.parse::<u32>().is_ok());
                    self.locals.number(&numbered.count().to_string())
                }
            };
            blocks.push(self.block(label)?);
        }
        Ok(Function {
            place,
            result,
            parameters,
            hints,
            blocks,
        })
    }
}
