//! From an opcode to the method of its family.
//!
//! A common instruction has a handler that was compiled for its operation, size and modes, and for
//! the bus. Those take most of the time of a build, so rare instructions share [`general`].

use crate::bus::{Bus, Time};
use crate::decode::decode;
use crate::execute::{Exec, Handler, Handlers};
use crate::instruction::{
    Binary::*, Bit::*, Condition::*, Count::*, Instruction, Instruction::*, Mode::*, Opcode,
    Shift::*, Sign::*, Size::*, Unary::*,
};
use crate::registers::Cpu;
use std::sync::LazyLock;

/// Expands to a `match` of `$value` with an arm for each member of a set, in which
/// `specialise!` goes on with that member as a constant. Any other value is rare.
macro_rules! for_each {
    ($value:ident in sizes $($then:tt)*) => { for_each!($value in [Byte Word Long] $($then)*) };
    ($value:ident in wide $($then:tt)*) => { for_each!($value in [Word Long] $($then)*) };
    ($value:ident in shifts $($then:tt)*) => {
        for_each!($value in [Asr Asl Lsr Lsl Roxr Roxl Ror Rol] $($then)*)
    };
    ($value:ident in conditions $($then:tt)*) => {
        for_each!($value in [T F Hi Ls Cc Cs Ne Eq Vc Vs Pl Mi Ge Lt Gt Le] $($then)*)
    };
    ($value:ident in targets $($then:tt)*) => {
        for_each!($value in (control AbsoluteShort PcDisplacement PcIndexed) $($then)*)
    };
    ($value:ident in (source $($more:ident)*) $($then:tt)*) => {
        for_each!($value in (alterable AddressRegister PcDisplacement Immediate $($more)*) $($then)*)
    };
    ($value:ident in (alterable $($more:ident)*) $($then:tt)*) => {
        for_each!($value in (control DataRegister PostIncrement PreDecrement $($more)*) $($then)*)
    };
    ($value:ident in (control $($more:ident)*) $($then:tt)*) => {
        for_each!($value in [Indirect Displacement Indexed AbsoluteLong $($more)*] $($then)*)
    };
    ($value:ident in [$($member:ident)*] $method:ident $fixed:tt $rest:tt) => {
        match $value {
            $($member => specialise!($method $fixed $member $rest),)*
            #[allow(unreachable_patterns)]
            _ => rare,
        }
    };
}

/// `specialise!(method [] [a SET b SET])` is the handler that calls `Exec::method` with constants
/// equal to `a` and `b`.
macro_rules! specialise {
    ($method:ident [$($fixed:ident)*] $($next:ident)? [$value:ident $set:tt $($rest:tt)*]) => {
        for_each!($value in $set $method [$($fixed)* $($next)?] [$($rest)*])
    };
    ($method:ident [$($fixed:ident)*] $($next:ident)? []) => {{
        // A closure would be optimised twice, the second time inside its wrapper.
        fn handler<B: Bus>(cpu: &mut Cpu, bus: &mut B, opcode: Opcode, now: Time, next: Handlers<B>) -> Time {
            let mut exec = Exec::new(cpu, bus, opcode, now);
            let outcome = exec.$method($($fixed,)* $($next)?);
            exec.proceed(outcome, next)
        }
        handler
    }};
}

/// Takes each family's method, with the values of its arguments that are common.
macro_rules! families {
    ($($family:pat => $method:ident($($value:ident in $common:tt),*),)*) => {
        pub(crate) fn handler<B: Bus>(opcode: Opcode) -> Handler<B> {
            match DECODED[usize::from(opcode.0)] {
                $($family => specialise!($method [] [$($value $common)*]),)*
            }
        }

        /// Runs any one instruction, and gives the time. It is compiled once, for every bus.
        #[inline(never)]
        pub(crate) fn general(cpu: &mut Cpu, bus: &mut dyn Bus, opcode: Opcode, now: Time) -> Time {
            let mut exec = Exec::new(cpu, bus, opcode, now);
            let outcome = match DECODED[usize::from(opcode.0)] {
                $($family => exec.$method($($value),*),)*
            };
            exec.finish(outcome)
        }
    };
}

static DECODED: LazyLock<Vec<Instruction>> =
    LazyLock::new(|| (0..=u16::MAX).map(Opcode).map(decode).collect());

fn rare<B: Bus>(cpu: &mut Cpu, bus: &mut B, opcode: Opcode, now: Time, next: Handlers<B>) -> Time {
    let now = general(cpu, bus, opcode, now);
    Exec::new(cpu, bus, opcode, now).proceed(Ok(()), next)
}

families! {
    Move(size, from, to) => move_(size in sizes, from in (source PcIndexed), to in (alterable AddressRegister)),
    Moveq => moveq(),
    MovemToMemory(size, mode) => movem_to_memory(size in wide, mode in (control PreDecrement)),
    MovemToRegisters(size, mode) => movem_to_registers(size in wide, mode in (control PostIncrement)),
    MovepToMemory(size) => movep_to_memory(size in wide),
    MovepToRegister(size) => movep_to_register(size in wide),
    Lea(mode) => lea(mode in targets),
    Pea(mode) => pea(mode in targets),
    Link => link(),
    Unlk => unlk(),
    Exg(x, y) => exg(x in [DataRegister AddressRegister], y in [DataRegister AddressRegister]),
    Ext(size) => ext(size in wide),
    Swap => swap(),

    IntoData(op, size, mode) => binary_to_data(op in [Add Sub Cmp And Or], size in sizes, mode in (control DataRegister AddressRegister PostIncrement Immediate)),
    IntoAddress(op, size, mode) => binary_to_address(op in [Add Sub Cmp], size in wide, mode in [DataRegister AddressRegister Indirect PostIncrement Displacement PcDisplacement Immediate]),
    FromData(op, size, mode) => binary_from_data(op in [Add Sub And Or Eor], size in sizes, mode in [DataRegister Indirect PostIncrement Displacement Indexed]),
    FromImmediate(op, size, mode) => binary_from_immediate(op in [Add Sub Cmp And Or Eor], size in sizes, mode in (control DataRegister)),
    Quick(op, size, mode) => quick(op in [Add Sub], size in sizes, mode in (alterable AddressRegister)),
    Chained(op, size, mode) => chained(op in [Addx Subx], size in sizes, mode in [DataRegister]),
    Cmpm(size) => cmpm(size in sizes),
    Unary(op, size, mode) => unary(op in [Clr Neg Not], size in sizes, mode in (alterable)),
    Tst(size, mode) => tst(size in sizes, mode in (alterable)),
    Tas(mode) => tas(mode in [Displacement]),
    Multiply(sign, mode) => multiply(sign in [Unsigned Signed], mode in [DataRegister Displacement PcDisplacement Immediate]),
    Divide(sign, mode) => divide(sign in [Unsigned Signed], mode in [DataRegister Displacement Immediate]),
    ShiftRegister(op, size, count) => shift_register(op in shifts, size in sizes, count in [Static Dynamic]),
    ShiftMemory(op, mode) => shift_memory(op in [Roxr Roxl], mode in [PostIncrement PreDecrement]),
    Bit(op, number, mode) => bit(op in [Btst Bchg Bclr Bset], number in [Static Dynamic], mode in (control DataRegister)),

    Bcc(condition, size) => bcc(condition in conditions, size in [Byte Word]),
    Bsr(size) => bsr(size in [Byte Word]),
    Dbcc(condition) => dbcc(condition in conditions),
    Scc(mode) => scc(mode in (alterable)),
    Jmp(mode) => jmp(mode in targets),
    Jsr(mode) => jsr(mode in targets),
    Rts => rts(),
    Rtr => rtr(),
    Nop => nop(),

    MoveFromSr(mode) => move_from_sr(mode in [DataRegister PreDecrement]),
    MoveToStatus(size, mode) => move_to_status(size in [Byte Word], mode in [DataRegister PostIncrement Immediate]),
    ChangeStatus(op, size) => change_status(op in [And Or Eor], size in [Byte Word]),
    MoveFromUsp => move_from_usp(),
    MoveToUsp => move_to_usp(),
    Chk(mode) => chk(mode in [DataRegister]),
    Trap => trap(),
    Trapv => trapv(),
    Rte => rte(),
    Reset => reset_peripherals(),
    Stop => stop(),
    Illegal | Undefined => illegal(),
}
