//! Frames as an animated GIF, written as they come.

use std::io::{BufWriter, Write};
use std::ops::Range;

use anyhow::{Context, Result};
use qleap_machine::{CLOCKS_PER_FRAME, CLOCKS_PER_SECOND, Colour, Picture};

use super::frames::{Frame, Viewer};
use qleap_host::writer::{Draft, Pen};

const TRUE_SHAPE: (usize, usize) = (2 * Picture::WIDTH, 693);
/// A GIF counts hundredths of a second, and browsers show a delay of one as ten.
const SHORTEST_DELAY: u64 = 2;
/// Ten minutes, which a delay of 16 bits can hold.
const LONGEST_STILL: u64 = 30_000;

pub struct Animation {
    draft: Draft,
    encoder: gif::Encoder<BufWriter<Pen>>,
    size: (usize, usize),
    last: Option<Picture>,
    /// The last change, which is written once its length is known, and its frame.
    pending: Option<(gif::Frame<'static>, u64)>,
    frames: u64,
    hundredths_written: u64,
}

impl Animation {
    pub fn create(draft: Draft, has_true_shape: bool) -> Result<Self> {
        let size = if has_true_shape {
            TRUE_SHAPE
        } else {
            (Picture::WIDTH, Picture::HEIGHT)
        };
        let colours = (0..8).map(|n| Colour::from_guns(n & 2 != 0, n & 4 != 0, n & 1 != 0));
        let palette: Vec<u8> = colours.flat_map(Colour::rgb).collect();
        let file = BufWriter::new(draft.pen());
        let mut encoder = gif::Encoder::new(file, size.0 as u16, size.1 as u16, &palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            draft,
            encoder,
            size,
            last: None,
            pending: None,
            frames: 0,
            hundredths_written: 0,
        })
    }

    /// Each delay runs up to the true time, so that rounding does not add up.
    fn write_pending(&mut self) -> Result<()> {
        let Some((mut patch, _)) = self.pending.take() else {
            return Ok(());
        };
        let clocks = self.frames * u64::from(CLOCKS_PER_FRAME);
        let now = (100 * clocks).div_ceil(CLOCKS_PER_SECOND.into());
        let delay = (now.saturating_sub(self.hundredths_written)).max(SHORTEST_DELAY);
        self.hundredths_written += delay;
        patch.delay = delay as u16;
        (self.encoder.write_frame(&patch)).with_context(|| self.draft.cannot_write())
    }

    /// The lines from the first that has changed to the last.
    fn changed_lines(&self, picture: &Picture) -> Range<usize> {
        let Some(last) = &self.last else {
            return 0..Picture::HEIGHT;
        };
        let mut changed = (0..Picture::HEIGHT).filter(|&y| line(last, y) != line(picture, y));
        let first = changed.next().unwrap_or(0);
        first..changed.next_back().unwrap_or(first) + 1
    }

    fn patch(&self, picture: &Picture) -> gif::Frame<'static> {
        let (width, height) = self.size;
        let lines = self.changed_lines(picture);
        let [top, bottom] =
            [lines.start, lines.end].map(|y| (y * height).div_ceil(Picture::HEIGHT));
        let rows = (top..bottom).map(|row| line(picture, row * Picture::HEIGHT / height));
        let pixels = rows.flat_map(|row| (0..width).map(move |x| row[x * row.len() / width] as u8));
        gif::Frame {
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            dispose: gif::DisposalMethod::Keep,
            buffer: pixels.collect(),
            ..gif::Frame::default()
        }
    }
}

fn line(picture: &Picture, y: usize) -> &[Colour] {
    &picture.pixels()[y * Picture::WIDTH..][..Picture::WIDTH]
}

impl Viewer for Animation {
    fn view(&mut self, frame: &Frame) -> Result<()> {
        let is_overdue =
            matches!(self.pending, Some((_, since)) if self.frames - since >= LONGEST_STILL);
        if frame.is_new || is_overdue {
            self.write_pending()?;
            self.pending = Some((self.patch(frame.picture), self.frames));
            self.last = Some(frame.picture.clone());
        }
        self.frames += 1;
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.write_pending()?;
        let file = self.encoder.into_inner();
        let flushed = file.and_then(|mut file| Ok(file.flush()?));
        flushed.with_context(|| self.draft.cannot_write())?;
        Ok(self.draft.commit()?)
    }
}
