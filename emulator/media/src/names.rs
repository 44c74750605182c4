//! QL file names as host file names. What any host would misread is written as `%XX`.

use percent_encoding::percent_decode_str;

use crate::{Cartridge, charset, text};

/// A QL file may have no name at all.
const EMPTY: &str = "%";

/// One harmless component of a path.
pub fn to_host(name: &str) -> String {
    if name.is_empty() {
        return EMPTY.into();
    }
    let escape = |(index, character): (usize, char)| {
        let is_unsafe = r#"/\:*?"<>|%"#.contains(character)
            || index == 0 && (character == '.' || is_windows_device(name))
            || index + 1 == name.len() && ". ".contains(character);
        if is_unsafe {
            format!("%{:02X}", u32::from(character))
        } else {
            character.into()
        }
    };
    name.char_indices().map(escape).collect()
}

/// Undoes [`to_host`].
pub fn from_host(name: &str) -> String {
    match percent_decode_str(name).decode_utf8() {
        _ if name == EMPTY => String::new(),
        Ok(decoded) => decoded.into(),
        Err(_) => name.into(),
    }
}

/// A medium's name, from the name of its image or folder.
pub fn for_medium(file_name: &str) -> String {
    let stem = file_name.rsplit_once('.').map(|(stem, _)| stem);
    let stem = text::composed(stem.filter(|it| !it.is_empty()).unwrap_or(file_name));
    let is_on_ql = |character: &char| charset::encode(&character.to_string()).is_ok();
    stem.chars()
        .filter(is_on_ql)
        .take(Cartridge::MAX_NAME)
        .collect()
}

fn is_windows_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_one_harmless_component_and_come_back() {
        let cases = [
            ("Könane_bin", "Könane_bin"),
            ("a.b c", "a.b c"),
            ("../up", "%2E.%2Fup"),
            ("..", "%2E%2E"),
            (r"c:\x", "c%3A%5Cx"),
            ("100%", "100%25"),
            ("NUL.txt", "%4EUL.txt"),
            ("", "%"),
        ];
        for (ql, host) in cases {
            assert_eq!(to_host(ql), host);
            assert_eq!(from_host(host), ql);
        }
    }
}
