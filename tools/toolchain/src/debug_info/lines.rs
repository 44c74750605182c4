//! Writes the table of lines, in which each file now comes once.

use gimli::LineEncoding;
use gimli::write::{Address, AttributeValue, LineProgram, LineString, Unit};

use super::ENCODING;
use super::survey::Survey;

fn text(text: &str) -> LineString {
    LineString::String(if text.is_empty() { "." } else { text }.into())
}

pub fn write(unit: &mut Unit, survey: &Survey) {
    let mut program = LineProgram::new(
        ENCODING,
        LineEncoding::default(),
        text(&survey.folder),
        None,
        text(super::survey::UNIT),
        None,
    );
    for rows in survey
        .rows
        .chunk_by(|a, b| a.addresses.end == b.addresses.start)
    {
        let start = rows[0].addresses.start;
        program.begin_sequence(Some(Address::Constant(start)));
        for source in rows {
            let file = program.add_file(
                text(&survey.files[&source.file]),
                program.default_directory(),
                None,
            );
            let row = program.row();
            (row.address_offset, row.file) = (source.addresses.start - start, file);
            (row.line, row.is_statement) = (source.line, source.is_statement);
            program.generate_row();
        }
        program.end_sequence(rows[rows.len() - 1].addresses.end - start);
    }
    unit.line_program = program;
}

pub fn file(unit: &mut Unit, path: &str) -> AttributeValue {
    let program = &mut unit.line_program;
    AttributeValue::FileIndex(Some(program.add_file(
        text(path),
        program.default_directory(),
        None,
    )))
}
