//! The results of a folder of scripts, for CI servers.

use super::case::Case;
use crate::report::printable;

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

/// Text that is only text, in XML and in HTML. XML has no way to write a control code or U+FFFF.
pub fn escape(text: &str) -> String {
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    html_escape::encode_quoted_attribute(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")).into()
}
