//! The names of constants.

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

/// Whether Rust takes it for a constant.
pub(crate) fn is_valid(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_numeric())
        && name
            .chars()
            .all(|it| it == '_' || it.is_alphabetic() || it.is_ascii_digit())
        && !KEYWORDS.split(' ').any(|it| it == name)
}

/// Words in capitals, joined by `_`: `walk left` gives `WALK_LEFT`.
pub fn in_capitals(text: &str) -> String {
    let words = text
        .split(|it: char| !it.is_ascii_alphanumeric())
        .filter(|it| !it.is_empty());
    Vec::from_iter(words).join("_").to_ascii_uppercase()
}
