//! C that debuggers take for the Rust that it came from.

use std::collections::BTreeSet;

use crate::ir::Place;

/// Statements under `#line` directives. Each of Rust's lines is one line of C. A file's
/// name is followed by the scope, so that GCC's table of lines tells which code is in each.
#[derive(Default)]
pub struct Lines {
    pub text: String,
    current: Option<Place>,
    pub places: BTreeSet<Place>,
}

impl Lines {
    /// Code with no place of its own belongs to what came before.
    pub fn write(&mut self, place: &Option<Place>, code: &str) {
        if let Some(new) = place.as_ref().filter(|_| *place != self.current) {
            let file = new.file.as_bytes().escape_ascii();
            let scope = new
                .scope
                .map(|it| format!("|{}.{}", it.node, it.call))
                .unwrap_or_default();
            self.text += &format!("\n#line {} \"{file}{scope}\"\n", new.line);
            self.places.insert(new.clone());
            self.current.clone_from(place);
        }
        self.text += code;
        self.text.push(' ');
    }
}
