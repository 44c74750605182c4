//! The sound of a frame: the sum of the speaker's and the cards'.

/// The level of the speaker when it is high. Its square wave is 15 dB below full scale.
pub const SPEAKER_LEVEL: i32 = 12_000;

/// A change in the level of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundEdge {
    /// Clocks since the start of the frame.
    pub clock: u32,
    /// The level from then on, on the scale of a 16-bit sample.
    pub level: i32,
}

/// Adds up one frame of some sources, each of which is at 0 until its first edge.
///
/// The sum starts with its level at clock 0, so that no frame depends on the one before.
pub(crate) fn mix(sources: impl Iterator<Item = Vec<SoundEdge>>) -> Vec<SoundEdge> {
    let mut steps = Vec::new();
    for edges in sources {
        let mut level = 0;
        for edge in edges {
            steps.push((edge.clock, edge.level - level));
            level = edge.level;
        }
    }
    steps.sort_unstable();

    let (mut sum, mut last) = (Vec::new(), SoundEdge { clock: 0, level: 0 });
    for (clock, step) in steps {
        if clock != last.clock {
            sum.push(last);
        }
        (last.clock, last.level) = (clock, last.level + step);
    }
    sum.push(last);
    sum
}
