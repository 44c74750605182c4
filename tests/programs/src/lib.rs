//! Small 68000 programs that serve as ROM images, and generated SuperBASIC.

pub mod basic;

/// Where the programs leave their results, through a1.
pub const RESULTS: u32 = 0x30000;

pub const STAY: &[u16] = &[0x60FE];

/// Stores each key from the IPC's buffer as a word: its modifiers, then its number.
#[rustfmt::skip]
pub const LOG_KEYS: &[u16] = &[
    0x303C, 0x8F00, 0x7207, 0x4E92, // again: command 8, and four bits of reply
    0x7807, 0xC843, 0x600A,         //        d4 = the count; bra next
    0x70FF, 0x720B, 0x7600, 0x4E92, // key:   twelve bits of reply
    0x32C3,                         //        move.w d3,(a1)+
    0x51CC, 0xFFF4,                 // next:  dbf d4,key
    0x60E2,                         //        bra again
];

/// Stores each change of key row 1, and looks at it only about once in ten frames.
#[rustfmt::skip]
pub const LOG_ROW_SLOWLY: &[u16] = &[
    0x303C, 0x91FF, 0x720F, 0x4E92, // again: command 9, row 1, and eight bits of reply
    0xB803, 0x6704,                 //        cmp.b d3,d4; beq same
    0x1803, 0x12C3,                 //        move.b d3,d4; move.b d3,(a1)+
    0x70FF, 0x51C8, 0xFFFE,         // same:  count 65,536
    0x60E8,                         //        bra again
];

/// Draws a green and a red run of eight pixels at the top left, after about eight frames.
#[rustfmt::skip]
pub const DRAW_LATE: &[u16] = &[
    0x70FF, 0x51C8, 0xFFFE,                 // count 65,536
    0x23FC, 0xFF00, 0x00FF, 0x0002, 0x0000, // move.l #$ff0000ff,$20000
    0x12BC, 0x0002,                         // move.b #2,(a1)
    0x60FE,
];

/// A ROM that runs `code` with a1 at the results and a2 at a routine for the IPC link. The routine
/// sends d1 + 1 bits from the top of d0.w and shifts the replies into d3.
pub fn rom(code: &[u16]) -> Vec<u8> {
    #[rustfmt::skip]
    let start = [
        0x0004, 0x0000, 0x0000, 0x0026,     // the stack and the first instruction
        0x7403, 0xD040, 0xD502, 0xD402,     // link: d2 = $0c or $0e
        0x1142, 0xFFE3,                     //       move.b d2,-$1d(a0)
        0x1410, 0x0802, 0x0006, 0x66F8,     //       wait while the link is busy
        0xD402, 0xD743,                     //       shift the reply in
        0x51C9, 0xFFE6, 0x4E75,             //       dbf d1,link; rts
        0x41F9, 0x0001, 0x8020,             // lea $18020,a0
        0x43F9, 0x0003, 0x0000,             // lea $30000,a1
        0x45F8, 0x0008, 0x7800,             // lea link,a2; moveq #0,d4
    ];
    let mut rom: Vec<u8> = start
        .iter()
        .chain(code)
        .flat_map(|word| word.to_be_bytes())
        .collect();
    rom.resize(48 * 1024, 0);
    rom
}

/// Code that writes bytes to one address, such as a byte of the debug port.
pub fn write_bytes(address: u32, bytes: &[u8]) -> Vec<u16> {
    bytes
        .iter()
        .flat_map(|&byte| [0x13FC, byte.into(), (address >> 16) as u16, address as u16])
        .collect()
}

/// Code that starts a note, as `BEEP duration,pitch` does.
pub fn beep(pitch: u8, duration: u16) -> Vec<u16> {
    let send = |word: u16, bits: u16| [0x303C, word, 0x7200 + bits - 1, 0x4E92];
    let pitches = u16::from_be_bytes([pitch.wrapping_add(1); 2]);
    [
        send(0xA000, 4),
        send(pitches, 16),
        send(0, 16),
        send(duration.swap_bytes(), 16),
        send(0, 16),
    ]
    .concat()
}

/// Runs `count` + 1 turns of a loop, of which a frame has about 8,300.
pub fn delay(count: u16) -> Vec<u16> {
    vec![0x303C, count, 0x51C8, 0xFFFE]
}

/// Waits until a key of row 1, such as SPACE, is down.
pub const AWAIT_KEY: &[u16] = &[0x303C, 0x91FF, 0x720F, 0x4E92, 0x4A03, 0x67F4];

pub fn start_drive_1() -> Vec<u16> {
    [write_bytes(0x18002, &[0x10]), write_bytes(0x18020, &[3, 1])].concat()
}

/// Erases the tape for about a frame, which loses a sector or two.
pub fn erase() -> Vec<u16> {
    [
        write_bytes(0x18020, &[8]),
        delay(8000),
        write_bytes(0x18020, &[0]),
    ]
    .concat()
}

pub fn stop_drive_1() -> Vec<u16> {
    write_bytes(0x18020, &[2, 0])
}

/// Erases a little of mdv1, and stops its motor.
pub fn change_tape() -> Vec<u16> {
    [start_drive_1(), erase(), stop_drive_1()].concat()
}

/// Sends bytes to SER1 at 19,200 baud.
pub fn print(bytes: &[u8]) -> Vec<u16> {
    let send = |&byte| [write_bytes(0x18022, &[byte]), delay(400)].concat();
    bytes.iter().flat_map(send).collect()
}

pub fn forever(code: &[u16]) -> Vec<u16> {
    [code, &[0x6000, (2 * code.len() as u16 + 2).wrapping_neg()]].concat()
}
