//! The processor as it is stored.

use crate::board::{Bench, CODE, STACK, handler, registers};
use qleap_cpu::Cpu;
use serde_json::json;

#[test]
fn it_is_stored_as_the_chips_registers_and_resumes_with_its_trace_to_come() {
    let moveq_minus_1_d2 = 0x74FF;
    let mut bench = Bench::new(&[moveq_minus_1_d2, 1, 2]);
    bench.cpu.set_sr(0x8310);
    bench.cpu.set_a(6, 66);
    bench.cpu.set_a(7, 77);
    bench.step();
    let stored = json!({
        "d": [0, 0, u32::MAX, 0, 0, 0, 0, 0], "a": [0, 0, 0, 0, 0, 0, 66], "usp": 77, "ssp": STACK,
        "pc": CODE + 2, "sr": 0x8318, "prefetch": [1, 2],
        "trace_pending": true, "level_7_seen": false, "activity": "Running", "instructions": 1,
    });
    assert_eq!(json!(bench.cpu), stored);

    let resumed: Cpu = serde_json::from_value(stored).unwrap();
    assert_eq!(registers(&resumed), registers(&bench.cpu));
    bench.cpu = resumed;
    bench.step();
    assert_eq!((bench.cpu.pc(), bench.cpu.instructions()), (handler(9), 1));
}
