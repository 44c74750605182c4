use super::*;

impl Probe {
    pub fn beep(&mut self, parameters: [u8; 8]) {
        self.command(&[10])
            .command(parameters.map(|byte| [byte >> 4, byte & 15]).as_flattened());
    }

    fn is_playing(&mut self) -> bool {
        self.command(&[1]).reply(8) & 2 != 0
    }
}

/// The first half periods of a sound, in the IPC's machine cycles.
fn half_periods(parameters: [u8; 8]) -> Vec<u64> {
    let mut probe = Probe::new();
    probe.beep(parameters);
    probe.wait(10 * FRAME);
    probe
        .edges
        .windows(2)
        .map(|pair| ((pair[1] - pair[0]) * 22 + 112) / 225)
        .collect()
}

/// The pitches of an endless sound that steps every half period.
fn pitches(pitch_1: u8, pitch_2: u8, step: i8, wrap: u8) -> Vec<u64> {
    let halves = half_periods([pitch_1, pitch_2, 0, 0, 0, 0, (step << 4) as u8 | wrap, 0]);
    halves
        .iter()
        .take(10)
        .map(|cycles| (cycles - 248) / 32)
        .collect()
}

#[test]
fn a_half_period_is_its_ticks_and_the_interrupts_own_time() {
    let half_period =
        |pitch, interval, duration| half_periods([pitch, 0, 0, interval, 0, duration, 0, 0])[1];
    assert_eq!(
        [half_period(10, 0, 0), half_period(10, 0, 99)],
        [320 + 248, 320 + 303]
    );
    assert_eq!(
        [half_period(10, 99, 0), half_period(10, 99, 99)],
        [320 + 132, 320 + 187]
    );
    assert_eq!(half_period(0, 0, 0), 256 * 32 + 248);
}

#[test]
fn steps_bounce_or_wrap_between_the_two_pitches() {
    assert_eq!(
        pitches(10, 16, 2, 0),
        [10, 12, 14, 16, 14, 12, 10, 12, 14, 16]
    );
    assert_eq!(
        pitches(10, 16, -2, 15),
        [16, 14, 12, 16, 14, 12, 16, 14, 12, 16]
    );
    assert_eq!(
        pitches(10, 16, 2, 1),
        [10, 12, 14, 10, 12, 14, 16, 14, 12, 16]
    );
}

#[test]
fn the_interval_spaces_the_steps() {
    let halves = half_periods([20, 200, 72, 0, 0, 0, 0x50, 0]);
    assert_eq!(
        halves[..4],
        [20 * 32 + 132, 20 * 32 + 132, 20 * 32 + 248, 25 * 32 + 132]
    );
}

#[test]
fn random_and_fuzz_add_noise_from_8_up() {
    for (noise, spread) in [(0x77, 0), (0x90, 3), (0x0A, 7)] {
        let halves = half_periods([20, 0, 0, 0, 0, 0, 0, noise]).split_off(1);
        assert_eq!(
            halves.iter().max().unwrap() - halves.iter().min().unwrap(),
            32 * spread
        );
    }
}

#[test]
fn a_timed_sound_ends_by_itself_and_an_endless_one_on_command() {
    for duration in [10, 0] {
        let mut probe = Probe::new();
        probe.beep([50, 0, 0, 0, 0, duration, 0, 0]);
        assert!(probe.is_playing());
        probe.wait(10 * FRAME);
        assert_eq!(probe.is_playing(), duration == 0);
        assert!(!probe.command(&[11]).is_playing());
        let stopped = probe.now();
        probe.wait(5 * FRAME);
        assert!(
            probe.edges.len().is_multiple_of(2)
                && probe.edges.iter().all(|&edge| edge < stopped + FRAME)
        );
    }
}
