//! The results of a folder of scripts as one web page, which holds its own pictures.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::case::{Case, Figure};
use super::reports::{escape, summary};

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>qleap test</title>
<meta name="viewport" content="width=device-width">
<style>
:root { color-scheme: light dark }
body { font-family: sans-serif; margin: 2em; overflow-wrap: break-word }
table { border-collapse: collapse }
th, td { padding: .3em 1.5em .3em 0; text-align: left; border-bottom: 1px solid #8884 }
section { margin-top: 2.5em }
figure { margin: 1em 0 }
img { max-width: 100%; image-rendering: pixelated; outline: 1px solid #888 }
pre { white-space: pre-wrap }
.passed { color: #283 }
.failed, .error { color: #d33 }
</style>
"#;

/// An index, and then each script. The failures come first in both.
pub fn html(cases: &[Case]) -> String {
    let mut sorted = Vec::from_iter(cases);
    sorted.sort_by_key(|case| case.fault.is_none());
    let each = |part: fn(usize, &Case) -> String| {
        String::from_iter((1..).zip(&sorted).map(|(number, case)| part(number, case)))
    };
    format!(
        "{HEAD}<h1>{}</h1>\n<p>qleap {}</p>\n<table>\n\
         <tr><th>Result<th>Script<th>ROM<th>Last frame<th>Seconds\n{}</table>\n{}",
        summary(cases),
        env!("CARGO_PKG_VERSION"),
        each(row),
        each(section),
    )
}

fn verdict(case: &Case) -> String {
    let word = match &case.fault {
        None => "passed",
        Some(fault) if fault.is_bad_input => "error",
        Some(_) => "failed",
    };
    format!("<span class=\"{word}\">{word}</span>")
}

fn row(number: usize, case: &Case) -> String {
    let ending = (case.ending.as_ref()).map(|it| (escape(&it.rom), it.frame.to_string()));
    let (rom, frame) = ending.unwrap_or_default();
    format!(
        "<tr><td>{}<td><a href=\"#script-{number}\">{}</a><td>{rom}<td>{frame}<td>{:.2}\n",
        verdict(case),
        escape(&case.name),
        case.time.as_secs_f64(),
    )
}

fn section(number: usize, case: &Case) -> String {
    let (name, verdict) = (escape(&case.name), verdict(case));
    let mut text = format!("<section id=\"script-{number}\">\n<h2>{name}: {verdict}</h2>\n");
    if let Some(fault) = &case.fault {
        text += &format!("<p>{}</p>\n", escape(&fault.message));
    }
    if let Some(ending) = &case.ending {
        text += &format!(
            "<p>Ended in frame {}. ROM: {}</p>\n",
            ending.frame,
            escape(&ending.rom)
        );
    }
    text.extend(case.figures.iter().map(figure));
    if !case.log.is_empty() {
        text += &format!("<pre>{}</pre>\n", escape(&case.log));
    }
    text + "</section>\n"
}

fn figure(figure: &Figure) -> String {
    let (caption, kind) = (escape(&figure.caption), figure.format.name().to_lowercase());
    let data = BASE64_STANDARD.encode(&figure.bytes);
    format!(
        "<figure><img alt=\"{caption}\" src=\"data:image/{kind};base64,{data}\">\
         <figcaption>{caption}</figcaption></figure>\n"
    )
}
