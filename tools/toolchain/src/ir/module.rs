//! Reads a module. Only what the roots reach is parsed, so unused code cannot stop a build.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};

use super::cursor::{Cursor, Parsed, unexpected};
use super::lexer::{self, Token};
use super::operand::{Names, Parser};
use super::{Function, Item, ItemKind, Metadata, Module, Place, Static, Symbol, User};
use crate::{Construct, Error, Mention};

type Refusal = (Construct, Option<Place>);

const HINTS: [&str; 4] = ["cold", "optsize", "noinline", "noreturn"];

/// `builtins` is the module of `compiler_builtins`, which has floating point. `own_crates` are those
/// whose lines a debugger should show, where others' are inlined in them.
pub fn parse<'a>(
    text: &'a str,
    builtins: &str,
    own_crates: &'a [String],
) -> Result<Module<'a>, Error> {
    let (mut outline, builtins) = (Outline::of(text), LazyCell::new(|| Outline::of(builtins)));
    if outline.has_assembly {
        return Err(Error::GlobalAssembly(None));
    }
    outline.metadata.own_crates = Some(own_crates);
    let mut names = Names::default();
    for root in outline.roots() {
        names.number(root);
    }
    let mut users = vec![None; names.in_order.len()];
    let mut symbols = Vec::new();
    while let Some(name) = names.in_order.get(symbols.len()).cloned() {
        let (id, is_builtin) = (symbols.len(), !outline.items.contains_key(&name[..]));
        let (user, source) = (
            users[id].take(),
            if is_builtin { &builtins } else { &outline },
        );
        let (mut item, mentions) =
            (source.parse(&name, &mut names)).map_err(|(construct, place)| {
                unsupported(&symbols, (&name, &user), construct, place)
            })?;
        item.external &= !is_builtin;
        users.extend(mentions.into_iter().map(|place| Some((id, place))));
        symbols.push(Symbol { name, user, item });
    }
    let metadata = outline.metadata;
    Ok(Module { symbols, metadata })
}

/// The error for a construct in a symbol, with the chain of users that leads there.
pub fn unsupported(
    symbols: &[Symbol],
    (name, user): (&str, &User),
    construct: Construct,
    place: Option<Place>,
) -> Error {
    let named = |name, place: &Option<Place>| Mention {
        function: format!("{:#}", rustc_demangle::demangle(name)),
        place: place.as_ref().map(Place::to_string),
    };
    let users = std::iter::successors(user.as_ref(), |(id, _)| symbols[*id].user.as_ref());
    Error::Unsupported {
        within: named(name, &place),
        used_by: users
            .map(|(id, place)| named(&symbols[*id].name, place))
            .collect(),
        construct,
    }
}

/// Where the text of each named thing is.
#[derive(Default)]
struct Outline<'a> {
    items: BTreeMap<&'a str, &'a str>,
    named_types: HashMap<&'a str, &'a str>,
    attribute_groups: HashMap<&'a str, &'a str>,
    metadata: Metadata<'a>,
    has_assembly: bool,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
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
            outline.add(entry);
            rest = after;
        }
        outline
    }

    fn add(&mut self, entry: &'a str) {
        let mut heading = std::iter::successors(lexer::split_token(entry), |(_, rest)| {
            lexer::split_token(rest.trim_start())
        });
        match heading.next() {
            Some((Token::Global(name), _)) => drop(self.items.insert(name, entry)),
            Some((Token::Local(name), rest)) => {
                self.named_types
                    .insert(name, rest.trim_start_matches([' ', '=']));
            }
            Some((Token::Metadata(name), rest)) => self
                .metadata
                .nodes
                .extend(name.parse().map(|it| (it, rest))),
            Some((Token::Word("module"), _)) => self.has_assembly = true,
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

    /// Gives the item, and where it first mentions each symbol that is new.
    fn parse(
        &self,
        name: &str,
        symbols: &mut Names,
    ) -> Result<(Item, Vec<Option<Place>>), Refusal> {
        let text = self
            .items
            .get(name)
            .ok_or_else(|| (unexpected(Token::Global(name)), None))?;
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
            mentions: Vec::new(),
            locals: Names::default(),
        };
        let place = parser.place();
        let kind = match parser.cursor.take() {
            Token::Global(_) => parser.static_item().map(ItemKind::Static),
            keyword => parser
                .function(keyword == Token::Word("define"), hints)
                .map(ItemKind::Function),
        };
        match kind {
            Ok(kind) => Ok((
                Item {
                    external,
                    section,
                    place,
                    kind,
                },
                parser.mentions,
            )),
            Err(construct) => {
                parser.cursor.rewind_line();
                Err((construct, parser.place().or(place)))
            }
        }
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
        let (defined, node) = (!self.cursor.line_has("external"), self.cursor.debug_node());
        let ty = self.ty()?;
        let alignment = self.storage_alignment(&ty)?;
        let initial = defined.then(|| self.value(ty)).transpose()?;
        Ok(Static {
            constant,
            node,
            alignment,
            initial,
        })
    }

    fn function(&mut self, defined: bool, hints: Vec<&'static str>) -> Parsed<Function> {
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
            result,
            parameters,
            hints,
            blocks,
        })
    }
}
