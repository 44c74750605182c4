use qleap_cpu::{Bus, Cpu, FunctionCode, Interpreter, Time};
use std::collections::HashMap;
use std::sync::LazyLock;

pub const ADDRESS_MASK: u32 = 0xF_FFFF;
pub const CODE: u32 = 0x1000;
pub const STACK: u32 = 0x8000;

static INTERPRETER: LazyLock<Interpreter<Board>> = LazyLock::new(Interpreter::default);

/// Function code, address and data for the accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Read(u8, u32, u8),
    Write(u8, u32, u8),
    Idle(u32),
    Acknowledge,
}

/// Memory with no waits. Every run is one instruction long.
#[derive(Default)]
pub struct Board {
    pub memory: HashMap<u32, u8>,
    pub cycles: Vec<Cycle>,
    /// The level requested, and from which clock of the run.
    pub request: (u8, u32),
    pub resets: Vec<Time>,
    sampled_level: u8,
    /// The seed of what unwritten memory holds, and the bits of each word that it may set.
    noise: (u32, u16),
}

/// SplitMix64. It is written out so that no update of a library can change a digest.
pub fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

pub fn registers(cpu: &Cpu) -> Vec<u32> {
    let [ir, irc] = cpu.prefetch();
    let special = [
        cpu.usp(),
        cpu.ssp(),
        cpu.pc(),
        cpu.sr().into(),
        ir.into(),
        irc.into(),
    ];
    (0..8)
        .map(|n| cpu.d(n))
        .chain((0..7).map(|n| cpu.a(n)))
        .chain(special)
        .collect()
}

impl Board {
    pub fn with_noise(seed: u32, mask: u16) -> Self {
        Self {
            noise: (seed, mask),
            ..Self::default()
        }
    }

    pub fn clocks(&self) -> u32 {
        self.cycles
            .iter()
            .map(|cycle| {
                if let Cycle::Idle(clocks) = cycle {
                    *clocks
                } else {
                    4
                }
            })
            .sum()
    }

    pub fn byte(&self, address: u32) -> u8 {
        let (address, (seed, mask)) = (address & ADDRESS_MASK, self.noise);
        let noise = mix(u64::from(seed) << 32 | u64::from(address)) as u8;
        let unwritten = noise & mask.to_be_bytes()[address as usize % 2];
        self.memory.get(&address).copied().unwrap_or(unwritten)
    }

    pub fn word(&self, address: u32) -> u16 {
        u16::from_be_bytes([0, 1].map(|offset| self.byte(address + offset)))
    }

    pub fn long(&self, address: u32) -> u32 {
        u32::from(self.word(address)) << 16 | u32::from(self.word(address + 2))
    }

    pub fn load(&mut self, address: u32, words: &[u16]) {
        self.memory
            .extend((address..).zip(words.iter().flat_map(|word| word.to_be_bytes())));
    }

    /// Notes some clocks in which the bus is not used.
    pub fn idle(&mut self, clocks: u32) {
        match self.cycles.last_mut() {
            Some(Cycle::Idle(earlier)) => *earlier += clocks,
            _ if clocks > 0 => self.cycles.push(Cycle::Idle(clocks)),
            _ => {}
        }
    }

    fn record(&mut self, now: &mut Time, cycle: Cycle) {
        self.idle(now.0 - self.clocks());
        self.cycles.push(cycle);
        *now += 4;
    }

    /// Runs one instruction or exception, and gives its clocks.
    pub fn run(&mut self, cpu: &mut Cpu) -> u32 {
        self.time(|board| INTERPRETER.run(cpu, board, Time(0)))
    }

    /// The same, without the interpreter's specialised handlers.
    pub fn step(&mut self, cpu: &mut Cpu) -> u32 {
        self.time(|board| cpu.step(board, Time(0)))
    }

    fn time(&mut self, work: impl FnOnce(&mut Self) -> Time) -> u32 {
        self.cycles.clear();
        let Time(end) = work(self);
        self.idle(end - self.clocks());
        end
    }
}

impl Bus for Board {
    fn read_byte(&mut self, now: &mut Time, address: u32, code: FunctionCode) -> u8 {
        let value = self.byte(address);
        self.record(now, Cycle::Read(code.bits(), address & ADDRESS_MASK, value));
        value
    }

    fn write_byte(&mut self, now: &mut Time, address: u32, value: u8, code: FunctionCode) {
        self.memory.insert(address & ADDRESS_MASK, value);
        self.record(
            now,
            Cycle::Write(code.bits(), address & ADDRESS_MASK, value),
        );
    }

    fn sample_interrupts(&mut self, now: Time) {
        let (level, from) = self.request;
        self.sampled_level = if now.0 >= from { level } else { 0 };
    }

    fn interrupt_level(&self) -> u8 {
        self.sampled_level
    }

    fn acknowledge_interrupt(&mut self, now: &mut Time) {
        self.record(now, Cycle::Acknowledge);
    }

    fn reset_peripherals(&mut self, now: Time) {
        self.resets.push(now);
    }

    fn deadline(&self) -> Time {
        Time(0)
    }

    fn end_run(&mut self) {}
}

/// A processor just out of reset, about to run a program. Every handler is a row of NOPs.
pub struct Bench {
    pub cpu: Cpu,
    pub board: Board,
}

pub fn handler(vector: u32) -> u32 {
    0x2000 + 0x10 * vector
}

impl Bench {
    pub fn new(program: &[u16]) -> Self {
        let mut board = Board::default();
        board.load(0, &[0, STACK as u16, 0, CODE as u16]);
        for vector in 2..48 {
            board.load(4 * vector, &[0, handler(vector) as u16]);
            board.load(handler(vector), &[0x4E71; 8]);
        }
        board.load(CODE, program);
        let mut cpu = Cpu::default();
        cpu.reset(&mut board, Time(0));
        Self { cpu, board }
    }

    pub fn step(&mut self) -> u32 {
        self.board.run(&mut self.cpu)
    }

    /// The SR and PC on top of the stack.
    pub fn frame(&self) -> (u16, u32) {
        (
            self.board.word(self.cpu.ssp()),
            self.board.long(self.cpu.ssp() + 2),
        )
    }
}
