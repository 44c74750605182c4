//! What cannot be built is refused with a message that says where and why.

use std::path::Path;

use qleap_toolchain::{Error, Package, Program};

use crate::build_crate;

const START: &str = ".globl __ql_start\n__ql_start: jmp entry\n";
const PANIC_HANDLER: &str =
    "#[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }\n";
const NOTHING: &str = "#[unsafe(no_mangle)] fn entry() {}";

fn build(name: &str, settings: &str, rust: &str, assembly: &str) -> Result<Program, Error> {
    let (rust, assembly) = (
        format!("#![no_std]\n{rust}\n{PANIC_HANDLER}"),
        format!("{START}{assembly}\n"),
    );
    build_crate(name, settings, &[("lib.rs", &rust), ("start.s", &assembly)])
}

#[track_caller]
fn assert_refused(outcome: Result<Program, Error>, expected: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_refusal_is_traced_to_its_line_and_its_users() {
    let rust = "#![feature(f16)]
        mod physics {
            #[inline(never)] pub fn fall(t: u32) -> u32 { (t as f16 * 9.8) as u32 }
        }
        #[unsafe(no_mangle)] fn entry(t: u32) -> u32 { physics::fall(t) + 1 }";
    assert_eq!(
        build("floats", "", rust, "").unwrap_err().to_string(),
        "src/lib.rs:4: `floats::physics::fall` uses a float other than `f32` and `f64`, which is not supported\n  \
         used by `entry`, src/lib.rs:6"
    );
}

#[test]
fn each_unsupported_construct_is_named() {
    let cases = [
        (
            "no_heap",
            "fn entry() -> alloc::boxed::Box<u8> { 1.into() } extern crate alloc;",
            "set `heap = BYTES` under [package.metadata.ql] in Cargo.toml\n  used by `entry`, src/lib.rs:2",
        ),
        (
            "by_value",
            "fn entry() { #[repr(C)] struct S([u32; 9]); unsafe extern \"C\" { safe fn f(s: S); } f(S([1; 9])) }",
            "src/lib.rs:2: `entry` uses a structure passed by value",
        ),
        (
            "variadic",
            "fn entry() { unsafe extern \"C\" { fn f(n: u32, ...); } unsafe { f(1, 2) } }",
            "src/lib.rs:2: `entry` uses a variadic function",
        ),
        (
            "vast_static",
            "static TABLE: Vast = Vast(1); #[repr(align(65536))] struct Vast(#[allow(dead_code)] u8);",
            "src/lib.rs:2: `TABLE` uses an alignment of 65536 bytes, but 32768 is the most",
        ),
        (
            "vast_local",
            "fn entry() { #[repr(align(65536))] struct Vast(#[allow(dead_code)] u8); core::hint::black_box(&mut Vast(1)); }",
            "src/lib.rs:2: `entry` uses an alignment of 65536 bytes, but 32768 is the most",
        ),
        (
            "packed",
            "static TABLE: Odd = Odd(1, &2); #[repr(C, packed)] struct Odd(u8, &'static u8);",
            "src/lib.rs:2: `TABLE` uses a pointer at an odd offset",
        ),
    ];
    for (name, item, expected) in cases {
        assert_refused(
            build(
                name,
                "",
                &format!("#[allow(dead_code)] #[unsafe(no_mangle)] {item}"),
                "",
            ),
            expected,
        );
    }
}

#[test]
fn a_missing_symbol_is_named_with_its_caller() {
    let rust = "unsafe extern \"C\" { safe fn beep(); }
                #[inline(never)] fn alarm() { beep(); beep() }
                #[unsafe(no_mangle)] fn entry() { alarm(); alarm() }";
    let message = build("unlinked", "", rust, "").unwrap_err().to_string();
    assert!(
        message.contains("unlinked::alarm") && message.contains("undefined reference to `beep'"),
        "{message}"
    );
}

#[test]
fn assembly_faults_are_located() {
    assert_refused(
        build("later_cpu", "", NOTHING, "mulu.l %d0,%d1"),
        "start.s:3",
    );
    assert_refused(
        build("short_address", "", NOTHING, ".word entry"),
        "`entry` is stored in less than a long",
    );
    assert_refused(
        build("odd_address", "", NOTHING, ".byte 0\n.long entry"),
        "`entry` is stored at an odd address",
    );
    assert_refused(
        build("vast_assembly", "", NOTHING, ".balign 65536\nnop"),
        "an alignment of more than 32768 bytes",
    );
}

#[test]
fn bad_settings_are_explained() {
    assert_refused(
        build("misspelt", "stak = 100", NOTHING, ""),
        "unknown field `stak`, expected one of `name`, `stack`, `ram`",
    );
    assert_refused(
        build("odd_ram", "ram = 256", NOTHING, ""),
        "`ram` must be 128 or 640",
    );
    assert_refused(
        build("boot", "", NOTHING, ""),
        "set `name` in [package.metadata.ql]",
    );
    assert!(
        Package::open(Path::new("nowhere"))
            .unwrap_err()
            .to_string()
            .contains("nowhere")
    );
}

#[test]
fn assembly_in_rust_is_sent_to_a_file() {
    let feature = "#![feature(asm_experimental_arch)]";
    let inline = format!(
        "{feature} #[unsafe(no_mangle)] fn entry() {{ unsafe {{ core::arch::asm!(\"nop\") }} }}"
    );
    assert_refused(
        build("inline", "", &inline, ""),
        "src/lib.rs:2: `entry` uses `asm!`",
    );
    let global = format!("{feature} core::arch::global_asm!(\"nop\"); {NOTHING}");
    assert_refused(
        build("global", "", &global, ""),
        "src/lib.rs:2: `global_asm!` is not supported: put the code in a `.s` file",
    );
}
