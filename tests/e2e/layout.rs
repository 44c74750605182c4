//! Dependencies point one way, inside each crate too.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::guests::folder;

fn rust_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).into_iter();
    let entries =
        entries.filter_entry(|it| it.file_name() != "target" && it.file_name() != "tests");
    let paths = entries.map(|it| it.unwrap().into_path());
    paths.filter(|it| it.extension().is_some_and(|it| it == "rs"))
}

/// A file without its comments and tests.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .lines();
    Vec::from_iter(lines.map(|line| line.split("//").next().unwrap())).join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
        .filter(|it| !it.is_empty())
}

/// The first name of the path that some text begins with, or of each path in its braces.
fn heads(text: &str) -> Vec<&str> {
    let Some(list) = text.strip_prefix('{') else {
        return words(text).take(1).collect();
    };
    let mut depth = 0;
    let paths = list.split(';').next().unwrap().split(|it| {
        depth += i32::from(it == '{') - i32::from(it == '}');
        it == ',' && depth == 0
    });
    paths.filter_map(|path| words(path).next()).collect()
}

/// The modules of a crate that are left when those that use no others are taken away, over and
/// over, and those that no others use.
fn circles(root: &Path) -> BTreeSet<String> {
    let (source, root_code) = (root.parent().unwrap(), code(root));
    let mut homes = BTreeMap::new();
    for statement in root_code.split(';').filter_map(|it| it.split_once("use ")) {
        let names: Vec<_> = words(statement.1).filter(|it| *it != "crate").collect();
        homes.extend(names.iter().skip(1).map(|name| (*name, names[0])));
    }
    let mut uses = BTreeSet::new();
    for path in rust_files(source).filter(|path| path != root) {
        let place = path.strip_prefix(source).unwrap().with_extension("");
        let module = place.iter().next().unwrap().to_str().unwrap();
        let is_top = place.iter().filter(|it| *it != "mod").count() == 1;
        let code =
            code(&path).replace(if is_top { "super::" } else { "super::super::" }, "crate::");
        for name in code.split("crate::").skip(1).flat_map(heads) {
            let used = homes.get(name).unwrap_or(&name);
            uses.extend((*used != module).then(|| (module.to_owned(), used.to_string())));
        }
    }
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.iter().cloned().unzip();
        if users == used {
            return uses.iter().map(|(a, b)| format!("{a} uses {b}")).collect();
        }
        uses.retain(|(user, other)| used.contains(user) && users.contains(other));
    }
}

#[test]
fn no_crate_has_a_circle_among_its_modules() {
    let files = ["../emulator", ".", "../roms", "../tools"].map(folder);
    let files = files.iter().flat_map(|folder| rust_files(folder));
    let roots: Vec<_> = files
        .filter(|it| it.ends_with("src/lib.rs") || it.ends_with("src/main.rs"))
        .collect();
    assert!(roots.len() > 20);
    let found = roots.iter().map(|root| (root, circles(root)));
    let found: Vec<_> = found.filter(|(_, circles)| !circles.is_empty()).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_found_through_what_the_root_exports() {
    let sandbox = crate::harness::Sandbox::new();
    sandbox.write("src/lib.rs", "mod a; mod b; mod c; pub use a::{One, Two};");
    sandbox.write("src/a.rs", "use crate::{b::{X, Y}, c};");
    sandbox.write("src/b/part.rs", "use crate::Two;");
    assert_eq!(
        circles(&sandbox.path("src/lib.rs")),
        ["a uses b".into(), "b uses a".into()].into()
    );
}
