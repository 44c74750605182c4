//! Writes the functions, their blocks and inlined calls, and the variables of each.

use std::collections::BTreeMap;
use std::iter::successors;

use gimli::constants::*;
use gimli::write::{Address, AttributeValue, Expression, Unit, UnitEntryId};

use super::survey::{Function, Survey};
use super::types::Types;
use super::{Addresses, add, lines, locations, named, ranges};
use crate::ir::{ItemKind, Metadata, Module, Scope};
use crate::names;

struct Tree<'a> {
    unit: &'a mut Unit,
    metadata: &'a Metadata<'a>,
    types: Types<'a>,
    namespaces: BTreeMap<String, UnitEntryId>,
    /// What the inlined copies of each function refer to.
    originals: BTreeMap<String, UnitEntryId>,
}

pub fn write(unit: &mut Unit, survey: &Survey, module: &Module, scopes: &BTreeMap<u64, Scope>) {
    let mut tree = Tree {
        unit,
        metadata: &module.metadata,
        types: Types::new(&module.metadata),
        namespaces: BTreeMap::new(),
        originals: BTreeMap::new(),
    };
    for function in &survey.functions {
        let path = function.symbol.map_or(function.name.clone(), |id| {
            names::path_of(&module.symbols[id].name)
        });
        let first = survey
            .rows
            .partition_point(|it| it.addresses.start < function.addresses.start);
        let rows = survey.rows[first..]
            .iter()
            .take_while(|it| it.addresses.start < function.addresses.end);
        let mut code = BTreeMap::<Scope, Vec<Addresses>>::new();
        for row in rows.filter(|it| !it.addresses.is_empty()) {
            for scope in successors(scopes.get(&row.file).copied(), |&it| tree.parent(it)) {
                match &mut code.entry(scope).or_default()[..] {
                    [.., last] if last.end == row.addresses.start => last.end = row.addresses.end,
                    _ => code.entry(scope).or_default().push(row.addresses.clone()),
                }
            }
        }
        tree.function(function, &path, &code);
    }
    tree.statics(survey, module);
}

impl Tree<'_> {
    fn is_function(&self, scope: Scope) -> bool {
        self.metadata.kind(scope.node) == "DISubprogram"
    }

    /// Others' functions that have been inlined are passed over.
    fn parent(&self, scope: Scope) -> Option<Scope> {
        if !self.is_function(scope) {
            let node = self.metadata.node(scope.node, "scope")?;
            return Some(Scope { node, ..scope });
        }
        let calls = successors(Some(scope.call).filter(|&it| it != 0), |&it| {
            self.metadata.node(it, "inlinedAt")
        });
        calls
            .into_iter()
            .find_map(|it| self.metadata.place(it))?
            .scope
    }

    /// Adds an entry under the modules in its path.
    fn add_at_path(&mut self, path: &str, tag: DwTag) -> UnitEntryId {
        let (parent, name) = match path.rsplit_once("::") {
            Some((module, name)) => (self.namespace(module), name),
            None => (self.unit.root(), path),
        };
        add(self.unit, parent, tag, [named(name)])
    }

    fn namespace(&mut self, path: &str) -> UnitEntryId {
        if !self.namespaces.contains_key(path) {
            let id = self.add_at_path(path, DW_TAG_namespace);
            self.namespaces.insert(path.into(), id);
        }
        self.namespaces[path]
    }

    fn original(&mut self, path: String) -> UnitEntryId {
        if !self.originals.contains_key(&path) {
            let id = self.add_at_path(&path, DW_TAG_subprogram);
            self.unit
                .get_mut(id)
                .set(DW_AT_inline, AttributeValue::Inline(DW_INL_inlined));
            self.originals.insert(path.clone(), id);
        }
        self.originals[&path]
    }

    fn function(
        &mut self,
        function: &Function,
        path: &str,
        code: &BTreeMap<Scope, Vec<Addresses>>,
    ) {
        let (id, Addresses { start, end }) = (
            self.add_at_path(path, DW_TAG_subprogram),
            function.addresses.clone(),
        );
        let entry = self.unit.get_mut(id);
        entry.set(
            DW_AT_low_pc,
            AttributeValue::Address(Address::Constant(start)),
        );
        entry.set(DW_AT_high_pc, AttributeValue::Udata(end - start));
        entry.set(
            DW_AT_frame_base,
            AttributeValue::Exprloc(Expression::raw(vec![DW_OP_call_frame_cfa.0])),
        );

        let mut entries = BTreeMap::new();
        let mut scopes = Vec::from_iter(code.keys().copied());
        scopes.sort_by_cached_key(|&scope| successors(Some(scope), |&it| self.parent(it)).count());
        for scope in scopes {
            let parent = self.parent(scope).map(|it| entries[&it]);
            let own_path = self
                .is_function(scope)
                .then(|| self.metadata.path_of(scope.node));
            let entry = match own_path {
                Some(own) if parent.is_none() && own == path => id,
                // GCC has inlined some small functions itself, and those have no parent.
                Some(own) => self.inlined(scope, own, parent.unwrap_or(id)),
                None => self.unit.add(parent.unwrap_or(id), DW_TAG_lexical_block),
            };
            if entry != id {
                let code = ranges(self.unit, code[&scope].iter().cloned());
                self.unit.get_mut(entry).set(DW_AT_ranges, code);
            }
            entries.insert(scope, entry);
        }
        self.variables(function, &entries);
    }

    fn inlined(&mut self, scope: Scope, path: String, parent: UnitEntryId) -> UnitEntryId {
        let mut attributes = vec![(
            DW_AT_abstract_origin,
            AttributeValue::UnitRef(self.original(path)),
        )];
        if let Some(call) = self.metadata.place(scope.call).filter(|_| scope.call != 0) {
            attributes.push((DW_AT_call_file, lines::file(self.unit, &call.file)));
            attributes.push((DW_AT_call_line, AttributeValue::Udata(call.line.into())));
        }
        add(self.unit, parent, DW_TAG_inlined_subroutine, attributes)
    }

    fn variables(&mut self, function: &Function, entries: &BTreeMap<Scope, UnitEntryId>) {
        let (metadata, mut variables) = (self.metadata, BTreeMap::<_, Vec<_>>::new());
        for part @ (it, _) in &function.parts {
            let order = (
                metadata.number(it.variable, "arg"),
                metadata.number(it.variable, "line"),
            );
            variables
                .entry((order, it.variable, it.call))
                .or_default()
                .push(part);
        }
        for (((argument, _), variable, call), parts) in variables {
            let scope = metadata
                .node(variable, "scope")
                .and_then(|node| entries.get(&Scope { node, call }));
            let (Some(&parent), Some(name)) = (scope, metadata.text(variable, "name")) else {
                continue;
            };
            let list = Some(locations::list(&parts, self.types.size_of(variable)))
                .filter(|it| !it.0.is_empty());
            let location = list.map(|it| {
                (
                    DW_AT_location,
                    AttributeValue::LocationListRef(self.unit.locations.add(it)),
                )
            });
            let attributes = [
                Some(named(&name)),
                self.types.of(self.unit, variable, "type"),
                location,
            ];
            let tag = if argument.is_some() {
                DW_TAG_formal_parameter
            } else {
                DW_TAG_variable
            };
            add(self.unit, parent, tag, attributes.into_iter().flatten());
        }
    }

    fn statics(&mut self, survey: &Survey, module: &Module) {
        let (metadata, mut statics) = (self.metadata, BTreeMap::<_, Vec<_>>::new());
        for (symbol, place) in &survey.statics {
            let ItemKind::Static(item) = &module.symbols[*symbol].item.kind else {
                continue;
            };
            let Some((node, variable)) = item
                .node
                .and_then(|it| Some((it, metadata.node(it, "var")?)))
            else {
                continue;
            };
            // LLVM may have split it, or have put a flag in its place.
            let piece = match Vec::from_iter(metadata.numbers(node, "expr"))[..] {
                [] => Some((0, self.types.size_of(variable))),
                [offset, size] if metadata.has_word(node, "DW_OP_LLVM_fragment") => {
                    Some((offset as u32 / 8, size as u32 / 8))
                }
                _ => None,
            };
            statics
                .entry(variable)
                .or_default()
                .extend(piece.map(|(offset, size)| (offset, size, place.clone())));
        }
        for (variable, pieces) in statics.into_iter().filter(|(it, _)| metadata.is_own(*it)) {
            let id = self.add_at_path(&metadata.path_of(variable), DW_TAG_variable);
            let location =
                AttributeValue::Exprloc(locations::whole(pieces, self.types.size_of(variable)));
            for (name, value) in self
                .types
                .of(self.unit, variable, "type")
                .into_iter()
                .chain([(DW_AT_location, location)])
            {
                self.unit.get_mut(id).set(name, value);
            }
        }
    }
}
