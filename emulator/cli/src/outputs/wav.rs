//! The sound of a run, as a WAV file.

use std::io::BufWriter;

use anyhow::{Context, Result, ensure};
use qleap_host::writer::{Draft, Pen};
use qleap_machine::SoundEdge;
use qleap_session::speaker::Speaker;

const WAV_RATE: u32 = 48_000;
/// The frames that make a whole number of samples at that rate.
const WAV_PERIOD: u64 = 125;
/// A WAV file holds 4 GB, which is a little more.
const WAV_HOURS: u32 = 12;

/// Writes every frame's sound to a WAV file.
pub struct Recorder {
    draft: Draft,
    speaker: Speaker,
    writer: hound::WavWriter<BufWriter<Pen>>,
}

impl Recorder {
    /// A run that resumes after some frames gets the samples that the whole run would have had.
    pub fn create(draft: Draft, frames_before: u64) -> Result<Self> {
        let mut speaker = Speaker::default();
        for _ in 0..frames_before % WAV_PERIOD {
            speaker.frame(&[], WAV_RATE.into());
        }
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: WAV_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::new(BufWriter::new(draft.pen()), format)?;
        Ok(Self {
            draft,
            speaker,
            writer,
        })
    }

    pub fn record(&mut self, edges: &[SoundEdge]) -> Result<()> {
        let has_room = self.writer.len() < WAV_HOURS * 3600 * WAV_RATE;
        ensure!(
            has_room,
            "{} is full: a WAV file holds {WAV_HOURS} hours",
            self.draft.name().display()
        );
        let samples = self.speaker.frame(edges, WAV_RATE.into());
        let mut writer = self.writer.get_i16_writer(samples.len() as u32);
        samples
            .iter()
            .for_each(|&sample| writer.write_sample(sample));
        writer.flush().with_context(|| self.draft.cannot_write())
    }

    pub fn finish(self) -> Result<()> {
        (self.writer.finalize()).with_context(|| self.draft.cannot_write())?;
        Ok(self.draft.commit()?)
    }
}
