//! The QL's character set, which is ASCII apart from two codes and has 64 more from $80.

/// What stands for a character that the QL lacks.
pub const MISSING: u8 = b'?';
/// The code that ASCII gives to the backquote.
pub const POUND: u8 = 0x60;
/// The code of the backquote.
pub const BACKQUOTE: u8 = 0x9F;
const COPYRIGHT: u8 = 0x7F;

/// In half the room of `char`s.
static FROM_128: [u16; 64] = {
    let characters = [
        'ä', 'ã', 'å', 'é', 'ö', 'õ', 'ø', 'ü', 'ç', 'ñ', 'æ', 'œ', 'á', 'à', 'â', 'ë', //
        'è', 'ê', 'ï', 'í', 'ì', 'î', 'ó', 'ò', 'ô', 'ú', 'ù', 'û', 'ß', '¢', '¥', '`', //
        'Ä', 'Ã', 'Å', 'É', 'Ö', 'Õ', 'Ø', 'Ü', 'Ç', 'Ñ', 'Æ', 'Œ', 'α', 'δ', 'θ', 'λ', //
        'µ', 'π', 'φ', '¡', '¿', '€', '§', '¤', '«', '»', '°', '÷', '←', '→', '↑', '↓',
    ];
    let (mut table, mut index) = ([0; _], 0);
    while index < table.len() {
        table[index] = characters[index] as u16;
        index += 1;
    }
    table
};

/// The QL's code for a Unicode character, or [`MISSING`]. Control characters below the space are kept.
#[inline(never)]
pub fn code(character: u32) -> u8 {
    match character {
        ..=0x5F | 0x61..=0x7E => character as u8,
        _ if character == '£'.into() => POUND,
        _ if character == '©'.into() => COPYRIGHT,
        _ => (FROM_128.iter())
            .position(|&known| u32::from(known) == character)
            .map_or(MISSING, |index| 0x80 + index as u8),
    }
}
