//! Instructions as sequences of bus accesses.
//!
//! ```text
//! moves, arithmetic, flow, system    one method for each instruction family, in bus order
//! exceptions                         stack frames and vectors
//! operands                           effective addresses
//! this file                          the prefetch queue and sized accesses
//! Bus                                byte cycles; time passes here
//! ```
//!
//! Everything on the common path is inlined, so that it folds around a handler's constants.

mod arithmetic;
mod exceptions;
mod flow;
mod moves;
mod operands;
mod system;

use crate::bus::{Bus, FunctionCode, Time};
use crate::instruction::{Opcode, SP, Size};
use crate::registers::Cpu;
use exceptions::FailedCycle;

/// A word access at an odd address. It abandons the instruction.
pub(crate) struct AddressError {
    address: u32,
    /// What the frame will hold: wherever the microcode had its PC at the time.
    pc: u32,
    code: FunctionCode,
    write: bool,
}

type Outcome<T = ()> = Result<T, AddressError>;

/// A place in memory, and what an address error there would report.
#[derive(Clone, Copy)]
struct Access {
    address: u32,
    program: bool,
    pc: u32,
}

/// Runs an instruction and those after it until the bus is due, and gives the time.
pub(crate) type Handler<B> = fn(&mut Cpu, &mut B, Opcode, Time, Handlers<B>) -> Time;

/// A handler for each opcode.
pub(crate) struct Handlers<'a, B: ?Sized>(pub &'a [Handler<B>; 0x10000]);

impl<B: ?Sized> Handlers<'_, B> {
    #[inline(always)]
    pub fn execute(self, cpu: &mut Cpu, bus: &mut B, now: Time) -> Time {
        self.0[usize::from(cpu.ir)](cpu, bus, Opcode(cpu.ir), now, self)
    }
}

/// One instruction or exception in progress.
pub(crate) struct Exec<'a, B: ?Sized> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
    opcode: Opcode,
    now: Time,
}

impl<'a, B: Bus + ?Sized> Exec<'a, B> {
    #[inline(always)]
    pub fn new(cpu: &'a mut Cpu, bus: &'a mut B, opcode: Opcode, now: Time) -> Self {
        Self {
            cpu,
            bus,
            opcode,
            now,
        }
    }

    /// Takes the address error, if the work ended in one, and gives the time.
    #[inline(always)]
    pub fn finish(self, outcome: Outcome) -> Time {
        match outcome {
            Ok(()) => self.now,
            Err(error) => {
                let AddressError {
                    address,
                    pc,
                    code,
                    write,
                } = error;
                let cycle = FailedCycle {
                    opcode: self.opcode,
                    code,
                    write,
                };
                exceptions::address_error(self.cpu, self.bus, cycle, self.now, address, pc)
            }
        }
    }

    /// Goes straight on to the next instruction, with a jump of its own for the host to predict.
    #[inline(always)]
    pub fn proceed(self, outcome: Outcome, handlers: Handlers<B>) -> Time {
        self.cpu.count_instruction();
        if outcome.is_err() || self.is_due() {
            return self.finish(outcome);
        }
        handlers.execute(self.cpu, self.bus, self.now)
    }

    #[inline(always)]
    fn is_due(&self) -> bool {
        self.now.0 >= self.bus.deadline().0
    }

    /// The processor works for some clocks and leaves the bus alone.
    #[inline(always)]
    fn idle(&mut self, clocks: u32) {
        self.now += clocks;
    }

    #[inline(always)]
    fn function_code(&self, program: bool) -> FunctionCode {
        FunctionCode {
            supervisor: self.cpu.supervisor,
            program,
        }
    }

    /// Takes the prefetched word and fetches the one after it.
    #[inline(always)]
    fn extension(&mut self) -> u16 {
        let word = self.cpu.irc;
        self.cpu.irc_address = self.cpu.irc_address.wrapping_add(2);
        let code = self.function_code(true);
        self.cpu.irc = self.bus.fetch(&mut self.now, self.cpu.irc_address, code);
        word
    }

    #[inline(always)]
    fn long_extension(&mut self) -> u32 {
        u32::from(self.extension()) << 16 | u32::from(self.extension())
    }

    /// The last fetch of an instruction, which brings up the next opcode.
    #[inline(always)]
    fn prefetch(&mut self) {
        self.bus.sample_interrupts(self.now);
        self.cpu.ir = self.extension();
    }

    /// The first of the two fetches that refill the queue. An odd target reports `pc`.
    #[inline(always)]
    fn start_jump(&mut self, target: u32, pc: u32) -> Outcome {
        let at = Access {
            address: target,
            program: true,
            pc,
        };
        let code = self.check_alignment(Size::Word, at, false)?;
        self.cpu.irc = self.bus.fetch(&mut self.now, target, code);
        self.cpu.irc_address = target;
        Ok(())
    }

    #[inline(always)]
    fn jump(&mut self, target: u32, pc: u32) -> Outcome {
        self.start_jump(target, pc)?;
        self.prefetch();
        Ok(())
    }

    /// Data at `address`, with the microcode's PC `lead` bytes past the prefetched word.
    #[inline(always)]
    fn data(&self, address: u32, lead: i32) -> Access {
        Access {
            address,
            program: false,
            pc: self.cpu.irc_address.wrapping_add_signed(lead),
        }
    }

    #[inline(always)]
    fn check_alignment(&self, size: Size, at: Access, write: bool) -> Outcome<FunctionCode> {
        let code = self.function_code(at.program);
        if size != Size::Byte && at.address & 1 != 0 {
            return Err(AddressError {
                address: at.address,
                pc: at.pc,
                code,
                write,
            });
        }
        Ok(code)
    }

    /// A long is read high word first.
    #[inline(always)]
    fn read(&mut self, size: Size, at: Access) -> Outcome<u32> {
        let code = self.check_alignment(size, at, false)?;
        Ok(match size {
            Size::Byte => self.bus.read_byte(&mut self.now, at.address, code).into(),
            Size::Word => self.bus.read_word(&mut self.now, at.address, code).into(),
            Size::Long => self.bus.read_long(&mut self.now, at.address, code),
        })
    }

    /// A long is written high word first.
    #[inline(always)]
    fn write(&mut self, size: Size, at: Access, value: u32) -> Outcome {
        let code = self.check_alignment(size, at, true)?;
        match size {
            Size::Byte => self
                .bus
                .write_byte(&mut self.now, at.address, value as u8, code),
            Size::Word => self
                .bus
                .write_word(&mut self.now, at.address, value as u16, code),
            Size::Long => self.bus.write_long(&mut self.now, at.address, value, code),
        }
        Ok(())
    }

    /// A long is written low word first, as after a read or a predecrement.
    #[inline(always)]
    fn write_backwards(&mut self, size: Size, at: Access, value: u32) -> Outcome {
        if size != Size::Long {
            return self.write(size, at, value);
        }
        let code = self.check_alignment(size, at.plus(2), true)?;
        self.bus
            .write_long_backwards(&mut self.now, at.address, value, code);
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, value: u32) -> Outcome {
        let address = self.cpu.offset(SP, -4);
        self.write(Size::Long, self.data(address, 0), value)
    }

    #[inline(always)]
    fn pop(&mut self, size: Size) -> Outcome<u32> {
        let value = self.read(size, self.data(self.cpu.registers[SP], 0))?;
        self.cpu.offset(SP, size.bytes() as i32);
        Ok(value)
    }
}

impl Access {
    #[inline(always)]
    fn plus(self, bytes: i32) -> Self {
        Self {
            address: self.address.wrapping_add_signed(bytes),
            ..self
        }
    }
}
