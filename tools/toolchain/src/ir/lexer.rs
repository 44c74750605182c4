//! Splits LLVM's text into tokens.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A keyword or a number.
    Word(&'a str),
    /// `%name`
    Local(&'a str),
    /// `@name`
    Global(&'a str),
    /// `name:`
    Label(&'a str),
    /// `#0`
    AttributeGroup(&'a str),
    /// `!name`
    Metadata(&'a str),
    /// `"text"`, still escaped.
    Text(&'a str),
    Mark(char),
    EndOfLine,
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for line in text.lines() {
        let start = tokens.len();
        let mut rest = line;
        while let Some((token, after)) = split_token(rest.trim_start()) {
            tokens.push(token);
            rest = after;
        }
        if tokens.len() > start {
            tokens.push(Token::EndOfLine);
        }
    }
    tokens
}

/// The tokens of a text's first lines, as far as a comment, each split off only when asked for.
pub fn leading_tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let next = |rest| split_token(str::trim_start(rest));
    std::iter::successors(next(text), move |&(_, rest)| next(rest)).map(|(token, _)| token)
}

/// The first token of a line and what follows it, unless only a comment is left.
pub fn split_token(line: &str) -> Option<(Token<'_>, &str)> {
    let mut characters = line.chars();
    let first = characters.next().filter(|&first| first != ';')?;
    if first == '"' || is_name_character(first) {
        let (name, rest) = split_name(line);
        return Some(match rest.strip_prefix(':') {
            Some(rest) => (Token::Label(name), rest),
            None if first == '"' => (Token::Text(name), rest),
            None => (Token::Word(name), rest),
        });
    }
    let named: fn(&str) -> Token<'_> = match first {
        '%' => |name| Token::Local(name),
        '@' => |name| Token::Global(name),
        '#' => |name| Token::AttributeGroup(name),
        '!' => |name| Token::Metadata(name),
        _ => return Some((Token::Mark(first), characters.as_str())),
    };
    let (name, rest) = split_name(characters.as_str());
    Some((named(name), rest))
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "$._-+".contains(character)
}

fn split_name(text: &str) -> (&str, &str) {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => text.split_at(text.find(|c| !is_name_character(c)).unwrap_or(text.len())),
    }
}

/// The bytes of a quoted string, in which `\\` is a backslash and `\XX` any byte.
pub fn unescape(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (byte, after) = match escape.strip_prefix('\\') {
            Some(after) => (b'\\', after),
            None => {
                let (digits, after) = escape.split_at_checked(2)?;
                (u8::from_str_radix(digits, 16).ok()?, after)
            }
        };
        bytes.push(byte);
        rest = after;
    }
    bytes.extend(rest.bytes());
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn quotes_hide_marks_and_comments() {
        assert_eq!(
            tokens("\"a;b\": ; preds\n\n %x.1 = @\"f(g)\", -3 !4"),
            [
                Label("a;b"),
                EndOfLine,
                Local("x.1"),
                Mark('='),
                Global("f(g)"),
                Mark(','),
                Word("-3"),
                Metadata("4"),
                EndOfLine
            ]
        );
    }

    #[test]
    fn escapes_become_bytes() {
        assert_eq!(unescape(r"a\\\00\FFb").unwrap(), b"a\\\0\xFFb");
        assert_eq!(unescape(r"cut\0"), None);
    }
}
