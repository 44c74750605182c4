//! Reset, traps, trace and interrupts.

use crate::board::{Bench, CODE, Cycle, STACK, handler};
use qleap_cpu::Time;

const NOP: u16 = 0x4E71;
const STOP: u16 = 0x4E72;
const TRAP_1: u16 = 0x4E41;
const ILLEGAL: u16 = 0x4AFC;
const MOVE_TO_SR: u16 = 0x46FC;

fn with_sr(sr: u16, program: &[u16]) -> Bench {
    let mut bench = Bench::new(program);
    bench.cpu.set_sr(sr);
    bench
}

#[test]
fn reset_takes_the_stack_and_pc_from_the_first_two_longs() {
    let bench = Bench::new(&[NOP, STOP]);
    assert_eq!(
        (bench.cpu.ssp(), bench.cpu.pc(), bench.cpu.sr()),
        (STACK, CODE, 0x2700)
    );
    assert_eq!(
        (bench.cpu.prefetch(), bench.board.clocks()),
        ([NOP, STOP], 64)
    );
}

#[test]
fn the_reset_instruction_pulls_the_pin_only_in_supervisor_mode() {
    for (sr, resets) in [(0x2700, &[Time(4)][..]), (0, &[])] {
        let mut bench = with_sr(sr, &[0x4E70]);
        bench.step();
        assert_eq!(bench.board.resets, resets);
    }
}

#[test]
fn undefined_opcodes_stack_their_own_address() {
    // ILLEGAL; then RTD, MOVEC, MOVE from CCR, TST.W An and EXTB, which later chips have.
    for opcode in [ILLEGAL, 0x4E74, 0x4E7B, 0x42C0, 0x4A48, 0x49C0] {
        let mut bench = with_sr(0x0015, &[opcode]);
        assert_eq!(bench.step(), 62);
        assert_eq!(
            (bench.cpu.pc(), bench.cpu.sr(), bench.frame()),
            (handler(4), 0x2015, (0x0015, CODE))
        );
    }
}

#[test]
fn division_by_zero_returns_past_the_operand() {
    for divide_d0_by_immediate in [0x80FC, 0x81FC] {
        let mut bench = with_sr(0x2703, &[divide_d0_by_immediate, 0]);
        bench.cpu.set_d(0, 77);
        assert_eq!(bench.step(), 8 + 66);
        assert_eq!(
            (bench.cpu.pc(), bench.cpu.d(0), bench.frame()),
            (handler(5), 77, (0x2704, CODE + 4))
        );
    }
}

#[test]
fn trace_follows_the_instruction_and_leaves_its_handler_untraced() {
    let mut bench = with_sr(0x8000, &[NOP]);
    assert_eq!([bench.step(), bench.step()], [8, 62]);
    assert_eq!(
        (bench.cpu.pc(), bench.frame()),
        (handler(9), (0x8000, CODE + 2))
    );
    assert_eq!([bench.step(), bench.step()], [8, 8]);
}

#[test]
fn trace_goes_by_the_bit_as_the_instruction_starts() {
    let mut bench = with_sr(0x2700, &[MOVE_TO_SR, 0xA700, MOVE_TO_SR, 0x2700]);
    assert_eq!([bench.step(), bench.step(), bench.step()], [28, 28, 62]);
    assert_eq!(bench.frame(), (0x2700, CODE + 8));
}

#[test]
fn a_trap_is_traced_but_an_illegal_instruction_is_not() {
    for (opcode, pc) in [
        (TRAP_1, handler(9)),
        (ILLEGAL, handler(4) + 2),
        (STOP, handler(8) + 2),
    ] {
        let mut bench = with_sr(0x8000, &[opcode]);
        bench.step();
        bench.step();
        assert_eq!(bench.cpu.pc(), pc);
    }
}

#[test]
fn an_interrupt_acknowledges_after_stacking_the_low_pc() {
    let mut bench = with_sr(0x0100, &[NOP]);
    bench.board.request = (2, 0);
    assert_eq!([bench.step(), bench.step()], [8, 72]);
    let (low_pc, ack) = (
        [
            Cycle::Write(5, STACK - 2, 0x10),
            Cycle::Write(5, STACK - 1, 2),
        ],
        Cycle::Acknowledge,
    );
    assert_eq!(
        bench.board.cycles[..5],
        [Cycle::Idle(6), low_pc[0], low_pc[1], ack, Cycle::Idle(4)]
    );
    assert_eq!(
        (bench.cpu.pc(), bench.cpu.sr(), bench.frame()),
        (handler(26), 0x2200, (0x0100, CODE + 2))
    );
}

#[test]
fn a_request_after_the_last_prefetch_starts_waits_one_more_instruction() {
    let move_long_from_a0 = 0x2010;
    for (from, returns_to) in [(16, CODE + 2), (17, CODE + 4)] {
        let mut bench = with_sr(0x2000, &[move_long_from_a0, NOP, NOP]);
        bench.board.request = (2, from);
        bench.step();
        bench.board.request = (2, 0);
        bench.step();
        bench.step();
        assert_eq!(bench.frame().1, returns_to);
    }
}

#[test]
fn a_masked_interrupt_comes_as_soon_as_the_mask_drops() {
    let mut bench = with_sr(0x2200, &[NOP, NOP, MOVE_TO_SR, 0x2100, NOP]);
    bench.board.request = (2, 0);
    assert_eq!([(); 4].map(|()| bench.step()), [8, 8, 28, 72]);
    assert_eq!(bench.frame(), (0x2100, CODE + 8));
}

#[test]
fn level_7_cannot_be_masked_and_interrupts_once_for_each_rise() {
    let mut bench = Bench::new(&[NOP]);
    for _ in 0..2 {
        bench.board.request = (7, 0);
        assert_eq!([(); 4].map(|()| bench.step()), [8, 72, 8, 8]);
        bench.board.request = (0, 0);
        bench.step();
    }
}

#[test]
fn trace_comes_before_an_interrupt_whose_handler_then_runs_first() {
    let mut bench = with_sr(0x8000, &[NOP]);
    bench.board.request = (5, 0);
    assert_eq!([(); 3].map(|()| bench.step()), [8, 62, 72]);
    assert_eq!(
        (bench.cpu.pc(), bench.frame()),
        (handler(29), (0x2000, handler(9)))
    );
}

#[test]
fn stop_waits_for_an_interrupt_above_its_mask() {
    let mut bench = Bench::new(&[STOP, 0x2200]);
    bench.board.request = (2, 0);
    assert_eq!([(); 3].map(|()| bench.step()), [4, 4, 4]);
    bench.board.request = (5, 0);
    assert_eq!([bench.step(), bench.step()], [4, 72]);
    assert_eq!(bench.frame(), (0x2200, CODE + 4));
}

#[test]
fn a_traced_stop_does_not_wait() {
    let mut bench = with_sr(0xA700, &[STOP, 0x2700]);
    assert_eq!([bench.step(), bench.step()], [4, 62]);
    assert_eq!(bench.frame(), (0x2700, CODE + 4));
}

#[test]
fn an_odd_handler_raises_an_address_error() {
    let mut bench = Bench::new(&[TRAP_1]);
    bench.board.load(4 * 33, &[0, 0x3001]);
    bench.step();
    assert_eq!(
        (bench.cpu.pc(), bench.cpu.ssp()),
        (handler(3), STACK - 6 - 14)
    );
    assert_eq!(bench.board.long(bench.cpu.ssp() + 2), 0x3001);
}

#[test]
fn an_odd_supervisor_stack_halts_the_processor_even_to_level_7() {
    let mut bench = Bench::new(&[TRAP_1]);
    bench.cpu.set_a(7, STACK + 1);
    bench.step();
    bench.board.request = (7, 0);
    assert_eq!([bench.step(), bench.step()], [4, 4]);
    assert!(bench.cpu.is_halted());
}
