//! Checks QDOS calls, and gives its verdict through the debug port.
//!
//! The cartridge must have `data`, whose 10,000 bytes are their offsets modulo 251. When the first byte
//! of the screen becomes 1, type `abx`, CTRL+left, `C` and ENTER. When it becomes 2, press SPACE.
#![no_std]

use core::fmt::{self, Write};

use ql_hardware::{debug_port, screen};

const SELF: i32 = -1;
const FOR_EVER: i32 = -1;

#[repr(C)]
struct Registers {
    d: [i32; 4],
    a: [i32; 2],
}

unsafe extern "C" {
    safe fn qdos(trap_or_vector: u32, registers: &mut Registers);
    safe fn count_frame();
    safe fn child();
    safe fn note_trap() -> i32;
    safe fn trap_handler();
    safe fn read_row_in_ruins() -> u8;
}

#[inline(never)]
fn call(trap_or_vector: u32, d: [i32; 4], a: [i32; 2]) -> Registers {
    let mut registers = Registers { d, a };
    qdos(trap_or_vector, &mut registers);
    registers
}

#[track_caller]
fn succeed(trap_or_vector: u32, d: [i32; 4], a: [i32; 2]) -> Registers {
    let registers = call(trap_or_vector, d, a);
    assert_eq!(registers.d[0], 0);
    registers
}

fn address<T>(pointer: *const T) -> i32 {
    pointer.expose_provenance() as i32
}

fn poke(address: usize, byte: u8) {
    // SAFETY: only the screen and the debug port are written.
    unsafe { (address as *mut u8).write_volatile(byte) }
}

fn open(name: &str) -> Registers {
    #[repr(C)]
    struct Name(u16, [u8; 24]);
    let mut string = Name(name.len() as u16, [0; 24]);
    string.1[..name.len()].copy_from_slice(name.as_bytes());
    call(2, [1, SELF, 0, 1], [address(&string), 0])
}

fn files() {
    assert_eq!(open("mdv1_absent").d[0], -7);
    assert_eq!(open("mdv2_data").d[0], -7);
    assert_eq!(open("flp1_data").d[0], -7);
    let file = open("MDV1_Data").a[0];
    let mut words = [0u16; 300];
    let buffer = address(words.as_mut_ptr());
    let io = |key, d1, d2| call(3, [key, d1, d2, FOR_EVER], [file, buffer]);
    let byte = |offset: i32| {
        // SAFETY: it is within `words`.
        unsafe {
            core::ptr::with_exposed_provenance::<u8>((buffer + offset) as usize).read_volatile()
        }
    };

    assert_eq!(io(0x47, 0, 64).d[1] as i16, 64);
    assert_eq!([byte(2), byte(3), byte(16)], [0x27, 0x10, b'd']);
    assert_eq!(io(0x42, 0, 0).d[0], 0);
    assert_eq!(io(0x02, 0, 80).d[1] as i16, 11);
    assert_eq!(io(0x02, 0, 80).d[0], -5);
    assert_eq!(io(0x01, 0, 0).d[1] as u8, 91);
    assert_eq!(io(0x43, 7800, 0).d[1], 7892);
    assert_eq!(io(0x03, 0, 600).a[1], buffer + 600);
    assert!((0..600).all(|offset| i32::from(byte(offset)) == (7892 + offset) % 251));
    assert_eq!(io(0x42, 9990, 0).d[0], 0);
    let last = io(0x03, 0, 600);
    assert_eq!(
        (last.d[0], last.d[1] as i16, byte(9)),
        (-10, 10, (9999 % 251) as u8)
    );
    assert_eq!(io(0x00, 0, 0).d[0], -10);
    assert_eq!(io(0x45, 0, 0).d[1] as i16, 220);
    assert_eq!(byte(0), b't');
    succeed(2, [2, 0, 0, 0], [file, 0]);
    assert_eq!(io(0x01, 0, 0).d[0], -6);
}

fn console() {
    assert_eq!(open("scr_512x256a2x0").d[0], -4);
    // Border colour and width, paper and ink; then the area.
    let definition: [u16; 6] = [0x0402, 0x0007, 128, 44, 64, 100];
    let window = succeed(0xC6, [0; 4], [0, address(&definition)]).a[0];
    let cursor = || {
        let mut block = [0u16; 4];
        succeed(
            3,
            [0x0B, 0, 0, FOR_EVER],
            [window, address(block.as_mut_ptr())],
        );
        block
    };
    let text = b"one\nmore than twenty letters";
    succeed(
        3,
        [0x07, 0, text.len() as i32, FOR_EVER],
        [window, address(text)],
    );
    assert_eq!(cursor(), [20, 4, 4, 2]);
    assert_eq!(call(3, [0x10, 20, 0, FOR_EVER], [window, 0]).d[0], -4);
    succeed(0xCE, [0, -123, 0, 0], [window, 0]);
    assert_eq!(cursor(), [20, 4, 8, 2]);

    assert_eq!(call(3, [0x01, 0, 0, 3], [window, 0]).d[0], -1);
    poke(screen::FIRST, 1);
    let mut line = [0u8; 8];
    let typed = succeed(
        3,
        [0x02, 0, 8, FOR_EVER],
        [window, address(line.as_mut_ptr())],
    );
    assert_eq!(&line[..typed.d[1] as u16 as usize], b"abC\n");
}

fn frame_tasks() {
    let mut link = [0, address(count_frame as *const ()), 0];
    let at = address(link.as_mut_ptr());
    let sleep = |frames| succeed(1, [0x08, SELF, 0, frames], [0; 2]);
    succeed(1, [0x1C, 0, 0, 0], [at, 0]);
    sleep(20);
    call(1, [0x1D, 0, 0, 0], [at, 0]);
    sleep(20);
    assert!((20..=22).contains(&link[2]), "{}", link[2]);
}

fn jobs_and_memory() {
    let free = || succeed(1, [0x06, 0, 0, 0], [0; 2]).d[1];
    let before = free();
    let job = succeed(1, [0x01, SELF, 42, 1000], [0, address(child as *const ())]).d[1];
    assert_eq!(call(1, [0x0A, job, 32, FOR_EVER], [0; 2]).d[0], 42);
    assert_eq!(call(1, [0x09, job, 0, 0], [0; 2]).d[0], -2);
    let block = succeed(1, [0x18, 3000, SELF, 0], [0; 2]).a[0];
    assert!(free() < before);
    call(1, [0x19, 0, 0, 0], [block, 0]);
    assert_eq!(free(), before);
    assert_eq!(call(1, [0x18, 1 << 20, SELF, 0], [0; 2]).d[0], -3);
    assert_eq!(call(1, [0x0E, 16, 0, 0], [0; 2]).d[0], -1);
}

fn user_heap() {
    let mut memory = [0u32; 66];
    let first_link = address(memory.as_mut_ptr()) + 4;
    let allocate = |bytes| call(1, [0x0C, bytes, 0, 0], [first_link, 0]);
    let free = |block, bytes| call(1, [0x0D, bytes, 0, 0], [block, first_link]);
    free(first_link + 4, 256);
    let blocks = [60, 100, 88].map(allocate);
    assert_eq!(blocks.each_ref().map(|block| block.d[1]), [64, 104, 88]);
    assert_eq!(allocate(8).d[0], -3);
    for index in [0, 2, 1] {
        free(blocks[index].a[0], blocks[index].d[1]);
    }
    assert_eq!(allocate(256).a[0], first_link + 4);
}

fn system() {
    let about = succeed(1, [0; 4], [0; 2]);
    assert_eq!(
        (about.d[1] as u16, about.d[2].to_be_bytes(), about.a[0]),
        (1, *b"1.10", 0x2_8000)
    );
    assert_eq!(call(1, [0x25, 0, 0, 0], [0; 2]).d[0], -15);
    succeed(1, [0x14, 0x1234_5600, 0, 0], [0; 2]);
    assert_eq!(succeed(1, [0x13, 0, 0, 0], [0; 2]).d[1] >> 8, 0x12_3456);

    assert_eq!(note_trap(), 0);
    let table = [address(trap_handler as *const ()); 19];
    succeed(1, [0x07, SELF, 0, 0], [0, address(&table)]);
    assert_eq!(note_trap(), 5);
}

#[unsafe(no_mangle)]
extern "C" fn check_calls() -> ! {
    system();
    jobs_and_memory();
    user_heap();
    frame_tasks();
    files();
    console();
    // Time for ENTER to come up.
    succeed(1, [0x08, SELF, 0, 25], [0; 2]);
    poke(screen::FIRST, 2);
    assert_eq!(read_row_in_ruins(), 0x40);
    finish(format_args!("every call agrees"), 0)
}

fn finish(message: fmt::Arguments<'_>, verdict: u8) -> ! {
    struct Log;
    impl Write for Log {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.bytes().for_each(|byte| poke(debug_port::LOG, byte));
            Ok(())
        }
    }
    let _ = writeln!(Log, "{message}");
    loop {
        poke(debug_port::VERDICT, verdict);
    }
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    finish(format_args!("{info}"), 1)
}
