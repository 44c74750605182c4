//! The outputs that look at the picture of each frame in a range.

use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use qleap_machine::Picture;
use sha2::{Digest, Sha256};

use super::Output;
use super::streams::Stream;

use crate::report::first_error;
use qleap_host::Computer;
use qleap_host::writer::SeriesDraft;
use qleap_session::number::parse_number;

/// Frame N is the picture that `--frames N` ends on.
#[derive(Clone, Copy, PartialEq)]
pub struct FrameRange {
    first: u64,
    last: u64,
}

impl Default for FrameRange {
    fn default() -> Self {
        Self {
            first: 1,
            last: u64::MAX,
        }
    }
}

impl FrameRange {
    pub fn has(self, frame: u64) -> bool {
        (self.first..=self.last).contains(&frame)
    }
}

impl FromStr for FrameRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let first = parse_number(first)?.into();
        let last = match last {
            "" => u64::MAX,
            _ => parse_number(last)?.into(),
        };
        ensure!(first <= last, "the first frame comes after the last");
        Ok(Self { first, last })
    }
}

pub struct Frame<'a> {
    pub number: u64,
    pub picture: &'a Picture,
    /// False if the frame before had the same picture, so that work on it need not be done again.
    pub is_new: bool,
}

pub trait Viewer {
    fn view(&mut self, frame: &Frame) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}

/// Draws each frame once for all the viewers.
pub struct Viewers {
    viewers: Vec<Box<dyn Viewer>>,
    range: FrameRange,
    last: Option<Picture>,
    /// It goes on rising when the machine is reset or rewound.
    number: u64,
}

impl Viewers {
    pub fn new(viewers: Vec<Box<dyn Viewer>>, range: FrameRange) -> Self {
        Self {
            viewers,
            range,
            last: None,
            number: 0,
        }
    }
}

impl Output for Viewers {
    fn after_frame(&mut self, computer: &mut Computer) -> Result<()> {
        let number = match self.number {
            0 => computer.session.machine.frames(),
            last => last + 1,
        };
        self.number = number;
        if !(self.range.first..=self.range.last).contains(&number) {
            return Ok(());
        }
        let picture = computer.session.machine.picture();
        let frame = Frame {
            number,
            is_new: self.last.as_ref() != Some(&picture),
            picture: self.last.insert(picture),
        };
        (self.viewers.iter_mut()).try_for_each(|viewer| viewer.view(&frame))
    }

    fn finish(self: Box<Self>, computer: &mut Computer) -> Result<()> {
        ensure!(
            self.last.is_some(),
            "the run ended at frame {}, before any frame in --range",
            computer.session.machine.frames()
        );
        let results = self.viewers.into_iter().map(Viewer::finish);
        results.fold(Ok(()), first_error)
    }
}

pub struct NumberedPictures {
    series: SeriesDraft,
    png: Vec<u8>,
}

impl NumberedPictures {
    pub fn new(series: SeriesDraft) -> Self {
        let png = Vec::new();
        Self { series, png }
    }
}

impl Viewer for NumberedPictures {
    fn view(&mut self, frame: &Frame) -> Result<()> {
        if frame.is_new {
            self.png = qleap_compare::to_png(frame.picture);
        }
        Ok(self.series.add(frame.number, &self.png)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.series.commit()?)
    }
}

/// The SHA-256 of each frame's pixels as bytes of red, green and blue, from the top left.
pub struct Hashes {
    stream: Stream,
    hash: String,
}

impl Hashes {
    pub fn new(stream: Stream) -> Self {
        let hash = String::new();
        Self { stream, hash }
    }
}

impl Viewer for Hashes {
    fn view(&mut self, frame: &Frame) -> Result<()> {
        if frame.is_new {
            let pixels = frame.picture.pixels().iter();
            let rgb: Vec<_> = pixels.map(|colour| colour.rgb()).collect();
            let digest = Sha256::digest(rgb.as_flattened());
            self.hash = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        }
        let line = format!("{} {}\n", frame.number, self.hash);
        self.stream.write(line.as_bytes())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.stream.finish()
    }
}
