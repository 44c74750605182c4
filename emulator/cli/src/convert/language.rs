//! Bytes as source code.

use std::path::Path;

use anyhow::{Result, bail};
use qleap_host::writer::CONVERTED;

#[derive(Clone, Copy)]
pub enum Language {
    C,
    CHeader,
    Gas,
    Motorola,
}

impl Language {
    /// `None` is for the bytes themselves.
    pub fn of(path: &Path) -> Result<Option<Self>> {
        Ok(Some(
            match &path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()[..]
            {
                "c" => Self::C,
                "h" => Self::CHeader,
                "s" => Self::Gas,
                "asm" | "i" => Self::Motorola,
                "bin" | "scr" | "zx0" => return Ok(None),
                _ => bail!(
                    "cannot tell what {} is to be; end its name in .c, .h, .s, .asm, .i or .bin",
                    path.display()
                ),
            },
        ))
    }

    pub fn source(self, name: &str, bytes: &[u8], constants: &[(String, usize)]) -> String {
        let constant = |(what, value): &(String, usize)| {
            let what = format!("{}_{what}", name.to_uppercase());
            match self {
                Self::C | Self::CHeader => format!("#define {what} {value}\n"),
                Self::Gas => format!("\t.equ\t{what}, {value}\n"),
                Self::Motorola => format!("{what}\tequ\t{value}\n"),
            }
        };
        let rows = |start: &str, prefix: &str, end: &str| {
            let row = |row: &[u8]| {
                Vec::from_iter(row.iter().map(|it| format!("{prefix}{it:02x}"))).join(",")
            };
            String::from_iter(
                bytes
                    .chunks(16)
                    .map(|it| format!("{start}{}{end}\n", row(it))),
            )
        };
        let array = |storage| {
            format!(
                "{storage}const unsigned char {name}[] __attribute__((aligned(2))) = {{\n{}}};\n",
                rows("    ", "0x", ",")
            )
        };
        let (heading, data) = match self {
            Self::C => (format!("/* {CONVERTED} */"), array("")),
            Self::CHeader => (format!("/* {CONVERTED} */"), array("static ")),
            Self::Gas => (
                format!("| {CONVERTED}"),
                format!(
                    "\t.even\n\t.globl\t{name}\n{name}:\n{}\t.even\n",
                    rows("\t.byte\t", "0x", "")
                ),
            ),
            Self::Motorola => (
                format!("; {CONVERTED}"),
                format!("\teven\n{name}:\n{}\teven\n", rows("\tdc.b\t", "$", "")),
            ),
        };
        format!(
            "{heading}\n\n{}\n{data}",
            String::from_iter(constants.iter().map(constant))
        )
    }
}
