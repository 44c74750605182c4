//! LLVM's debug metadata: where in the Rust source things come from, and their names and types.

use std::collections::HashMap;
use std::fmt;
use std::iter::successors;

use super::lexer::{self, Token};
use crate::names;

/// A line of source, and the function that it is written in.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub function: String,
    pub scope: Option<Scope>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A function or a block, in one of the copies that inlining has made of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scope {
    pub node: u32,
    /// The call that it was inlined at, or 0.
    pub call: u32,
}

#[derive(Default)]
pub struct Metadata<'a> {
    /// The text of each `!number`.
    pub nodes: HashMap<u32, &'a str>,
    /// The crates that the author wrote. Code that is not the program's has none, and no scopes.
    pub own_crates: Option<&'a [String]>,
}

impl<'a> Metadata<'a> {
    /// Of all the calls that were inlined to give an instruction, the innermost that the author
    /// wrote. An iterator's insides are of no use to them.
    pub fn place(&self, location: u32) -> Option<Place> {
        let location = self.node(location, "var").unwrap_or(location);
        let mut calls = successors(Some(location), |&call| self.node(call, "inlinedAt"));
        let own = calls.clone().find(|&call| self.is_own(call));
        let call = own.or_else(|| calls.by_ref().last())?;
        let function = self
            .scopes(call)
            .find(|&it| self.field(it, "name").is_some())?;
        let scope = Scope {
            node: self
                .scopes(call)
                .find(|&it| self.kind(it) != "DILocation")?,
            call: self.node(call, "inlinedAt").unwrap_or(0),
        };
        Some(Place {
            file: self.path(self.scopes(call).find_map(|it| self.node(it, "file"))?)?,
            line: self.number(call, "line").filter(|&line| line > 0)? as u32,
            function: self.path_of(function),
            scope: self.own_crates.map(|_| scope),
        })
    }

    /// The Rust path of a function or a static.
    pub fn path_of(&self, node: u32) -> String {
        names::path_of(
            self.field(node, "linkageName")
                .or_else(|| self.field(node, "name"))
                .unwrap_or_default(),
        )
    }

    /// From the workspace's folder, if the file lies within it.
    fn path(&self, file: u32) -> Option<String> {
        let name = self.text(file, "filename")?;
        Some(match &self.text(file, "directory")?[..] {
            "" | "." => name,
            folder => format!("{folder}/{name}"),
        })
    }

    pub fn is_own(&self, node: u32) -> bool {
        let outermost = self.scopes(node).last();
        let name = outermost.and_then(|scope| self.field(scope, "name"));
        self.own_crates
            .unwrap_or_default()
            .iter()
            .any(|own| Some(&own[..]) == name)
    }

    /// The node itself, then its blocks, its function and that function's modules.
    fn scopes(&self, node: u32) -> impl Iterator<Item = u32> {
        successors(Some(node), |&node| self.node(node, "scope"))
    }

    fn tokens(&self, node: u32) -> impl Iterator<Item = Token<'a>> + use<'a> {
        lexer::leading_tokens(self.nodes.get(&node).copied().unwrap_or_default())
    }

    fn names(&self, node: u32) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tokens(node).filter_map(|token| match token {
            Token::Metadata(name) => Some(name),
            _ => None,
        })
    }

    /// Such as `DIBasicType`.
    pub fn kind(&self, node: u32) -> &'a str {
        self.names(node).next().unwrap_or_default()
    }

    /// The tokens of a field and all that follows it.
    fn after(&self, node: u32, name: &str) -> impl Iterator<Item = Token<'a>> {
        self.tokens(node)
            .skip_while(move |&token| token != Token::Label(name))
            .skip(1)
    }

    pub fn field(&self, node: u32, name: &str) -> Option<&'a str> {
        match self.after(node, name).next()? {
            Token::Word("null") => None,
            Token::Word(value) | Token::Text(value) | Token::Metadata(value) => Some(value),
            _ => None,
        }
    }

    pub fn text(&self, node: u32, name: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&lexer::unescape(self.field(node, name)?)?).into())
    }

    pub fn node(&self, node: u32, name: &str) -> Option<u32> {
        self.field(node, name)?.parse().ok()
    }

    /// The numbers from a field on. A constant's type is passed over.
    pub fn numbers(&self, node: u32, name: &str) -> impl Iterator<Item = i128> {
        self.after(node, name).filter_map(|token| match token {
            Token::Word(word) => word.parse().ok(),
            _ => None,
        })
    }

    pub fn number(&self, node: u32, name: &str) -> Option<i128> {
        self.numbers(node, name).next()
    }

    pub fn has_word(&self, node: u32, word: &str) -> bool {
        self.tokens(node).any(|it| it == Token::Word(word))
    }

    /// The nodes of a field that is a list.
    pub fn list(&self, node: u32, name: &str) -> Vec<u32> {
        let names = self
            .node(node, name)
            .into_iter()
            .flat_map(|list| self.names(list));
        names.filter_map(|it| it.parse().ok()).collect()
    }
}
