//! `qleap disasm`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use qleap_media::File;

use crate::report::say;
use qleap_elf::Elf;
use qleap_host::files;
use qleap_inspect::{Symbols, listing};

pub fn run(path: &Path, mut address: u32) -> Result<()> {
    let (bytes, named) = (files::read(path)?, || path.display().to_string());
    if Elf::is_elf(&bytes) {
        let symbols = Symbols::parse(&bytes, path).with_context(named)?;
        listing(symbols).iter().for_each(|line| say(line));
        return Ok(());
    }
    let file = File::from_host("", &bytes).with_context(named)?;
    let mut code = &file.contents[..];
    ensure!(!code.is_empty(), "{}: the file is empty", path.display());

    while !code.is_empty() {
        let instruction = qleap_cpu::disassemble(code, address);
        let (bytes, rest) = code.split_at(instruction.length.min(code.len()));
        let words: Vec<String> = bytes.chunks(2).map(hex).collect();
        say(&format!(
            "{address:06x}  {:24}  {}",
            words.join(" "),
            instruction.text
        ));
        address = address.wrapping_add(bytes.len() as u32);
        code = rest;
    }
    Ok(())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
