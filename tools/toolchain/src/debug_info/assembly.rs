//! What is taken from GCC's assembly, and added to it.

use std::collections::{BTreeMap, BTreeSet};

use crate::c::Translation;
use crate::ir::Scope;

/// Takes the scopes off the names of files, and gives them by each file's number. Adds the Rust
/// paths of statics as symbols, and a table of the function that each line is written in.
pub fn annotate(assembly: &str, translation: &Translation) -> (String, BTreeMap<u64, Scope>) {
    let (mut text, mut scopes) = (String::new(), BTreeMap::new());
    for line in assembly.lines() {
        match scoped_file(line) {
            Some((start, number, scope)) => {
                scopes.insert(number, scope);
                text.extend([start, "\"\n"]);
            }
            None => text.extend([line, "\n"]),
        }
    }
    for (path, label) in &translation.statics {
        text += &format!("\t.set\t\"{path}\",{label}\n");
    }
    text += "\t.section\t.debug_ql_functions,\"\",@progbits\n";
    let rows = translation
        .places
        .iter()
        .map(|it| format!("{}\t{}\t{}\n", it.function, it.line, it.file));
    for row in BTreeSet::from_iter(rows) {
        // In octal, since the assembler's `\x` has no end.
        let escaped: String = row.bytes().map(|byte| format!("\\{byte:03o}")).collect();
        text += &format!("\t.ascii\t\"{escaped}\"\n");
    }
    (text, scopes)
}

fn scoped_file(line: &str) -> Option<(&str, u64, Scope)> {
    let number = line
        .strip_prefix("\t.file ")?
        .split(' ')
        .next()?
        .parse()
        .ok()?;
    let (start, scope) = line.strip_suffix('"')?.rsplit_once('|')?;
    let (node, call) = scope.split_once('.')?;
    let (node, call) = (node.parse().ok()?, call.parse().ok()?);
    Some((start, number, Scope { node, call }))
}
