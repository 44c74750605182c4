//! The results of a folder of scripts, for CI servers and for people.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::case::Case;
use crate::report::printable;

const PAGE_HEAD: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>qleap test</title>\n\
    <style>body { font-family: sans-serif; margin: 2em } figure { margin: 0 } \
    img { max-width: 100%; image-rendering: pixelated } pre { white-space: pre-wrap }</style>\n";

pub fn summary(cases: &[Case]) -> String {
    let failed = cases.iter().filter(|case| case.fault.is_some()).count();
    format!("{} passed, {failed} failed", cases.len() - failed)
}

pub fn junit(cases: &[Case]) -> String {
    let faults = cases.iter().filter_map(|case| case.fault.as_ref());
    let errors = faults.clone().filter(|fault| fault.is_bad_input).count();
    let (tests, failures) = (cases.len(), faults.count() - errors);
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n\
         <testsuite name=\"qleap\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\">\n"
    );
    for case in cases {
        let (name, seconds) = (escape(&case.name), case.time.as_secs_f64());
        xml += &format!("<testcase classname=\"qleap\" name=\"{name}\" time=\"{seconds:.3}\">");
        if let Some(fault) = &case.fault {
            let tag = if fault.is_bad_input {
                "error"
            } else {
                "failure"
            };
            let message = escape(&fault.message);
            xml += &format!("<{tag} message=\"{message}\">{message}</{tag}>");
        }
        if !case.log.is_empty() {
            xml += &format!("<system-out>{}</system-out>", escape(&case.log));
        }
        xml += "</testcase>\n";
    }
    xml + "</testsuite>\n</testsuites>\n"
}

/// One page that holds its own pictures.
pub fn html(cases: &[Case]) -> String {
    let mut page = format!("{PAGE_HEAD}<h1>{}</h1>\n", summary(cases));
    for case in cases {
        let Some(fault) = &case.fault else { continue };
        let [name, message, log] = [&case.name, &fault.message, &case.log].map(|text| escape(text));
        page += &format!("<h2>{name}</h2>\n<p>{message}</p>\n");
        if let Some((caption, png)) = &fault.picture {
            let data = BASE64_STANDARD.encode(png);
            page += &format!(
                "<figure><img alt=\"{caption}\" src=\"data:image/png;base64,{data}\">\
                 <figcaption>{caption}</figcaption></figure>\n"
            );
        }
        page += &format!("<pre>{log}</pre>\n");
    }
    page
}

/// Text that is only text, in XML and in HTML. XML has no way to write a control code or U+FFFF.
fn escape(text: &str) -> String {
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    html_escape::encode_quoted_attribute(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")).into()
}
