//! A 6×10 font for the QL's whole character set, $20 to $BF.

/// The width of a character cell in pixels.
pub const WIDTH: usize = 6;
/// The height of a character cell in pixels.
pub const HEIGHT: usize = 10;
/// The code of the first glyph, a space.
pub const FIRST: u8 = b' ';
/// The number of glyphs.
pub const COUNT: usize = 160;
/// The number of those below $80: ASCII, except that $60 is £ and $7F is ©.
pub const ASCII_COUNT: usize = 96;

/// Each glyph's rows from the top, with the leftmost pixel in bit 7.
/// The top row and the sixth column are blank, and keep characters apart.
pub static GLYPHS: [[u8; HEIGHT]; COUNT] = parse(include_bytes!("font.txt"));

/// Reads the `#` and `.` marks of bands of 16 glyphs, each drawn 5 wide and 9 high.
const fn parse(source: &[u8]) -> [[u8; HEIGHT]; COUNT] {
    const BAND: usize = 16;
    const COLUMNS: usize = WIDTH - 1;
    const ROWS: usize = HEIGHT - 1;

    let mut glyphs = [[0; HEIGHT]; COUNT];
    let (mut offset, mut marks) = (0, 0);
    while offset < source.len() {
        if let mark @ (b'#' | b'.') = source[offset] {
            let (line, x) = (marks / (BAND * COLUMNS), marks % (BAND * COLUMNS));
            if mark == b'#' {
                glyphs[line / ROWS * BAND + x / COLUMNS][line % ROWS + 1] |= 0x80 >> (x % COLUMNS);
            }
            marks += 1;
        }
        offset += 1;
    }
    assert!(marks == COUNT * COLUMNS * ROWS, "font.txt lacks marks");
    glyphs
}
