//! BEEP: the timer interrupt that moves the speaker.
//!
//! The timer stands still while its interrupt runs, so the work done there lowers the pitch.

use super::cycles::Cycles;
use serde::{Deserialize, Serialize};

const TICK: Cycles = Cycles(32);

// What the interrupt spends, in machine cycles.
const IDLE: Cycles = Cycles(45);
const TOGGLE: Cycles = Cycles(132);
const COUNT_DURATION: Cycles = Cycles(55);
const STEP: Cycles = Cycles(116);
const NOISE: Cycles = Cycles(217);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sound {
    beep: Beep,
    playing: bool,
    /// The interrupt has taken up the beep, and not yet noticed its end.
    sounding: bool,
    /// The duration is up. Until the next interrupt clears this, it stops a new beep too.
    expired: bool,
    pub speaker: bool,
    seed: u16,
    pub next_interrupt: Cycles,
    pub edges: Vec<(Cycles, bool)>,
}

/// The parameters of a sound, and how far it has come. Pitches and times are in timer ticks.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Beep {
    pitch_1: u8,
    pitch_2: u8,
    interval: u16,
    /// 0 is endless.
    duration: u16,
    step: i8,
    wrap: u8,
    random: u8,
    fuzz: u8,

    pitch: u8,
    /// The pitch with the last step's noise.
    randomised: u8,
    /// That, with this half period's noise.
    half_period: u8,
    elapsed: u16,
    since_step: u16,
    wraps: u8,
}

impl Beep {
    fn new(parameters: [u8; 8]) -> Self {
        let [
            pitch_1,
            pitch_2,
            interval_low,
            interval_high,
            duration_low,
            duration_high,
            step_wrap,
            noise,
        ] = parameters;
        let mut beep = Self {
            pitch_1,
            pitch_2,
            interval: u16::from_le_bytes([interval_low, interval_high]),
            duration: u16::from_le_bytes([duration_low, duration_high]),
            step: step_wrap as i8 >> 4,
            wrap: step_wrap & 15,
            random: noise >> 4,
            fuzz: noise & 15,
            ..Self::default()
        };
        beep.pitch = beep.start_pitch();
        (beep.randomised, beep.half_period) = (beep.pitch, beep.pitch);
        beep
    }

    fn start_pitch(&self) -> u8 {
        if self.step < 0 {
            self.pitch_2
        } else {
            self.pitch_1
        }
    }

    fn take_step(&mut self) {
        self.pitch = self.pitch.wrapping_add_signed(self.step);
        if self.pitch_1 < self.pitch && self.pitch < self.pitch_2 {
            return;
        }
        if self.wrap == 15 || self.wraps < self.wrap {
            self.wraps = self.wraps.wrapping_add(1);
            self.pitch = self.start_pitch();
        } else {
            self.wraps = 0;
            // The step is four bits wide, so -8 stays as it is.
            self.step = -self.step << 4 >> 4;
        }
    }
}

impl Sound {
    pub fn is_plausible(&self) -> bool {
        (-8..8).contains(&self.beep.step) && self.beep.random.max(self.beep.fuzz) < 16
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn start(&mut self, parameters: [u8; 8]) {
        (self.beep, self.playing) = (Beep::new(parameters), true);
    }

    pub fn stop(&mut self) {
        self.playing = false;
    }

    pub fn stop_if_expired(&mut self) {
        self.playing &= !self.expired;
    }

    /// Falls silent `now`, with the timer stopped until `restart`.
    pub fn reset(&mut self, now: Cycles, restart: Cycles) {
        self.playing = false;
        self.silence(now);
        self.next_interrupt = restart + TICK * 256;
    }

    pub fn random(&mut self) -> u16 {
        self.seed = self.seed.wrapping_mul(25_173).wrapping_add(13_849);
        self.seed
    }

    fn set_speaker(&mut self, high: bool, at: Cycles) {
        if high != self.speaker {
            self.speaker = high;
            self.edges.push((at, high));
        }
    }

    fn silence(&mut self, at: Cycles) {
        (self.sounding, self.expired) = (false, false);
        self.set_speaker(false, at);
    }

    /// Runs the interrupt that is due, and gives the cycles that it takes.
    pub fn interrupt(&mut self) -> Cycles {
        let mut cycles = Cycles(0);
        let ticks = if self.playing {
            if self.sounding {
                self.count(&mut cycles);
            }
            self.sounding = true;
            cycles += TOGGLE;
            self.set_speaker(!self.speaker, self.next_interrupt + cycles);
            let fuzz = self.noise(self.beep.fuzz, &mut cycles);
            self.beep.half_period = self.beep.randomised.wrapping_add(fuzz);
            self.beep.half_period
        } else {
            cycles += IDLE;
            self.silence(self.next_interrupt + cycles);
            0
        };
        // The timer has eight bits, so 0 is 256.
        self.next_interrupt += cycles + TICK * (u64::from(ticks.wrapping_sub(1)) + 1);
        cycles
    }

    /// Counts the last half period, with a rough allowance for the interrupt itself.
    fn count(&mut self, cycles: &mut Cycles) {
        let beep = &mut self.beep;
        let mut ticks = 4 + if beep.half_period == 0 {
            255
        } else {
            u16::from(beep.half_period)
        };
        if beep.duration != 0 {
            *cycles += COUNT_DURATION;
            ticks += 2;
            beep.elapsed = beep.elapsed.wrapping_add(ticks);
            self.expired |= beep.elapsed >= beep.duration;
        }
        beep.since_step = beep.since_step.wrapping_add(ticks);
        if beep.since_step >= beep.interval {
            *cycles += STEP;
            beep.since_step = 0;
            beep.take_step();
            let random = self.noise(self.beep.random, cycles);
            self.beep.randomised = self.beep.pitch.wrapping_add(random);
        }
    }

    /// Amounts of 8 to 15 give one to eight random bits, and lower ones none.
    fn noise(&mut self, amount: u8, cycles: &mut Cycles) -> u8 {
        if amount < 8 {
            return 0;
        }
        *cycles += NOISE;
        (self.random() >> 8) as u8 >> (15 - amount)
    }
}
