//! Turns the QL's sound into band-limited samples, for the sound card and for WAV files.

use blip_buf::BlipBuf;
use qleap_machine::{CLOCKS_PER_FRAME, CLOCKS_PER_SECOND, SoundEdge};

pub struct Speaker {
    blip: BlipBuf,
    level: i32,
    samples: Vec<i16>,
}

impl Default for Speaker {
    fn default() -> Self {
        let capacity = Self::MAX_RATE / 25;
        Self {
            blip: BlipBuf::new(capacity),
            level: 0,
            samples: vec![0; capacity as usize],
        }
    }
}

impl Speaker {
    /// The highest sample rate at which a frame's samples fit the synthesiser.
    pub const MAX_RATE: u32 = 192_000;

    /// The samples of one frame. The rate may change from each frame to the next.
    pub fn frame(&mut self, edges: &[SoundEdge], rate: f64) -> &[i16] {
        const FITS: &str = "a frame fits the buffer at any rate up to the highest";
        self.blip
            .set_rates(CLOCKS_PER_SECOND.into(), rate)
            .expect(FITS);
        for edge in edges {
            self.blip
                .add_delta(edge.clock.min(CLOCKS_PER_FRAME), edge.level - self.level)
                .expect(FITS);
            self.level = edge.level;
        }
        self.blip.end_frame(CLOCKS_PER_FRAME).expect(FITS);
        let count = self.blip.read_samples(&mut self.samples, false);
        &self.samples[..count]
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use qleap_machine::SPEAKER_LEVEL;

    use super::*;

    /// Fifty frames of a square wave.
    fn square_wave(half_period: u32, rate: u32) -> Vec<i16> {
        let mut speaker = Speaker::default();
        let mut samples = Vec::new();
        for frame in 0..50 {
            let (start, end) = (frame * CLOCKS_PER_FRAME, (frame + 1) * CLOCKS_PER_FRAME);
            let edges =
                (start.div_ceil(half_period)..end.div_ceil(half_period)).map(|index| SoundEdge {
                    clock: index * half_period - start,
                    level: i32::from(index % 2 == 0) * SPEAKER_LEVEL,
                });
            samples.extend(speaker.frame(&edges.collect::<Vec<_>>(), rate.into()));
        }
        samples
    }

    /// The amplitude at a frequency over the last half second.
    fn amplitude(samples: &[i16], hertz: f64) -> f64 {
        let tail = &samples[samples.len() - 24_000..];
        let part = |wave: fn(f64) -> f64| {
            let weight = |index: usize| wave(TAU * hertz * index as f64 / 48_000.0);
            tail.iter()
                .enumerate()
                .map(|(index, &sample)| f64::from(sample) * weight(index))
                .sum::<f64>()
        };
        part(f64::sin).hypot(part(f64::cos)) / 12_000.0
    }

    #[test]
    fn harmonics_above_half_the_rate_do_not_fold_back() {
        // 1,250 Hz. Sampled naively, its 37th harmonic would sound at 1,750 Hz, only 31 dB down.
        let samples = square_wave(3000, 48_000);
        let fundamental = amplitude(&samples, 1250.0);
        assert!((fundamental / f64::from(SPEAKER_LEVEL) - 4.0 / TAU).abs() < 0.01);
        assert!(amplitude(&samples, 1750.0) < fundamental / 1000.0);
    }

    #[test]
    fn frames_give_the_samples_of_their_time_at_any_rate() {
        for rate in [8000, 44_100, Speaker::MAX_RATE] {
            let expected = f64::from(rate) * 50.0 * 0.019_968;
            assert!((square_wave(3000, rate).len() as f64 - expected).abs() <= 1.0);
        }
    }
}
