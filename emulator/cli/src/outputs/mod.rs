//! What a run leaves behind. An output sees every frame and the end, and cannot change the run.

mod animation;
mod frames;
mod recording;
mod search;
mod streams;
mod wav;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use qleap_machine::SerialPort;

use crate::report::{first_error, say};
use animation::Animation;
pub use frames::FrameRange;
use frames::{Hashes, NumberedPictures, Viewer, Viewers};
use qleap_host::writer::{self, Kind, Series, Target, Writer};
use qleap_host::{Computer, Printout};
use qleap_session::Session;
use qleap_session::state;
use recording::Beginning;
use search::{Search, SearchOptions};
pub use streams::{Log, Outlet, Stream};
use streams::{Serial, Unkept};
use wav::Recorder;

pub trait Output {
    fn after_frame(&mut self, _computer: &mut Computer) -> Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>, _computer: &mut Computer) -> Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub struct Outputs<'a>(Vec<Box<dyn Output + 'a>>);

impl<'a> Outputs<'a> {
    pub fn add(&mut self, output: impl Output + 'a) {
        self.0.push(Box::new(output));
    }

    pub fn after_frame(&mut self, computer: &mut Computer) -> Result<()> {
        (self.0.iter_mut()).try_for_each(|output| output.after_frame(computer))
    }

    /// Finishes every output, even if one fails.
    pub fn finish(self, computer: &mut Computer) -> Result<()> {
        let results = self.0.into_iter().map(|output| output.finish(computer));
        results.fold(Ok(()), first_error)
    }
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Outputs")]
pub struct OutputOptions {
    /// Save the last frame as a 512×256 picture
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Save the 32,768 bytes on display when the run ends
    #[arg(long, value_name = "FILE.scr")]
    screen_dump: Option<PathBuf>,
    /// Save a state when the run ends, for `qleap FILE.qlstate` to resume
    #[arg(long, value_name = "FILE.qlstate")]
    save_state: Option<PathBuf>,
    /// Save the sound of the whole run
    #[arg(long, value_name = "FILE.wav")]
    wav: Option<PathBuf>,
    /// Save what the QL sends to SER1, or with - print it
    #[arg(long, value_name = "FILE|-")]
    ser1: Option<PathBuf>,
    /// The same for SER2
    #[arg(long, value_name = "FILE|-")]
    ser2: Option<PathBuf>,
    /// Write a script that replays this run, key for key
    #[arg(long, value_name = "FILE.script", conflicts_with = "script")]
    record: Option<PathBuf>,
    /// Print the run's frames, clocks and instructions as JSON when it ends
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    views: ViewOptions,
    /// The frames for --frame-dir, --hashes, --animation, --match, --trace and --profile
    #[arg(long, value_name = "FIRST-[LAST]", requires = "views")]
    pub range: Option<FrameRange>,
    /// Make the animation 1024×693, the shape of a monitor's picture
    #[arg(long, requires = "animation")]
    true_shape: bool,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Args, Default, PartialEq)]
#[group(id = "views")]
struct ViewOptions {
    /// Save each frame in this folder, as 000001.png and so on
    #[arg(long, value_name = "DIR")]
    frame_dir: Option<PathBuf>,
    /// Save each frame's number and SHA-256, or with - print them
    #[arg(long, value_name = "FILE|-")]
    hashes: Option<PathBuf>,
    /// Save the frames as an animated picture
    #[arg(long, value_name = "FILE.gif")]
    animation: Option<PathBuf>,
    /// Print which frame is most like this capture, and fail unless they are the same. A folder of
    /// numbered captures or a MAME .mng must be matched in order
    #[arg(long = "match", value_name = "CAPTURE")]
    capture: Option<PathBuf>,
}

/// The outputs of a run, with their files claimed and none of them touched.
pub struct Claims {
    at_end: Vec<AtEnd>,
    search: Option<Search>,
    frames: Option<Series>,
    hashes: Option<Outlet>,
    animation: Option<Target>,
    wav: Option<Target>,
    serial: Vec<(Outlet, Vec<SerialPort>)>,
    recording: Option<Beginning>,
}

impl OutputOptions {
    #[cfg(feature = "window")]
    pub fn records(&self) -> bool {
        self.record.is_some()
    }

    pub fn input(&self) -> Option<&PathBuf> {
        self.views.capture.as_ref()
    }

    /// This comes after every other claim, since a folder of frames makes way for the rest.
    pub fn claim(&self, writer: &mut Writer, computer: &Computer) -> Result<Claims> {
        let mut claim = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|it| writer.claim(it, kind)).transpose()
        };
        let mut at_end = Vec::new();
        let makers: [(_, _, Maker); 3] = [
            (&self.screenshot, Kind::Png, |it| {
                qleap_compare::to_png(&it.machine.picture())
            }),
            (&self.screen_dump, Kind::Screen, |it| {
                it.machine.screen_memory().into()
            }),
            (&self.save_state, Kind::State, state::to_bytes),
        ];
        for (path, kind, make) in makers {
            at_end.extend(claim(path, kind)?.map(|target| AtEnd(target, make)));
        }
        let views = &self.views;
        let (animation, wav) = (
            claim(&views.animation, Kind::Gif)?,
            claim(&self.wav, Kind::Wav)?,
        );
        let mut serial = Vec::new();
        for (path, ports) in self.serial_files() {
            serial.push((Outlet::claim(writer, path, Kind::Serial)?, ports));
        }
        Ok(Claims {
            at_end,
            animation,
            wav,
            serial,
            search: (views.capture.as_ref())
                .map(|it| Search::new(it, &self.search, writer))
                .transpose()?,
            hashes: (views.hashes.as_ref())
                .map(|it| Outlet::claim(writer, it, Kind::Hashes))
                .transpose()?,
            recording: (self.record.as_ref())
                .map(|it| Beginning::claim(writer, it, computer))
                .transpose()?,
            frames: (views.frame_dir.as_ref())
                .map(|it| writer.claim_series(it, qleap_compare::is_own))
                .transpose()?,
        })
    }

    fn serial_files(&self) -> Vec<(&PathBuf, Vec<SerialPort>)> {
        use SerialPort::{Ser1, Ser2};
        match (&self.ser1, &self.ser2) {
            (Some(one), Some(two)) if writer::resolve(one) == writer::resolve(two) => {
                vec![(one, vec![Ser1, Ser2])]
            }
            (one, two) => [(one, Ser1), (two, Ser2)]
                .into_iter()
                .filter_map(|(path, port)| Some((path.as_ref()?, vec![port])))
                .collect(),
        }
    }

    /// A window keeps the serial output for which there is no file and no terminal.
    pub fn open(
        &self,
        claims: Claims,
        session: &Session,
        has_window: bool,
        terminal: Option<SerialPort>,
    ) -> Result<Outputs<'static>> {
        let mut outputs = Outputs::default();
        claims.at_end.into_iter().for_each(|it| outputs.add(it));
        let mut viewers: Vec<Box<dyn Viewer>> = Vec::new();
        if let Some(search) = claims.search {
            viewers.push(Box::new(search));
        }
        if let Some(series) = claims.frames {
            viewers.push(Box::new(NumberedPictures::new(series.draft()?)));
        }
        if let Some(outlet) = claims.hashes {
            viewers.push(Box::new(Hashes::new(outlet.open()?)));
        }
        if let Some(target) = claims.animation {
            viewers.push(Box::new(Animation::create(
                target.draft()?,
                self.true_shape,
            )?));
        }
        if !viewers.is_empty() {
            outputs.add(Viewers::new(viewers, self.range.unwrap_or_default()));
        }
        if let Some(target) = claims.wav {
            outputs.add(Recorder::create(target.draft()?, session.machine.frames())?);
        }
        for (outlet, ports) in claims.serial {
            outputs.add(Serial::new(outlet.open()?, ports));
        }
        for (port, path) in [
            (SerialPort::Ser1, &self.ser1),
            (SerialPort::Ser2, &self.ser2),
        ] {
            match path {
                Some(_) => {}
                None if terminal == Some(port) => {}
                None if has_window => outputs.add(Printout::new(port)),
                None => outputs.add(Unkept::new(port)),
            }
        }
        if let Some(beginning) = claims.recording {
            outputs.add(beginning.open(session)?);
        }
        if self.stats {
            outputs.add(Stats);
        }
        Ok(outputs)
    }
}

type Maker = fn(&Session) -> Vec<u8>;

/// A file that is made from the session's last state.
struct AtEnd(Target, Maker);

impl Output for AtEnd {
    fn finish(self: Box<Self>, computer: &mut Computer) -> Result<()> {
        Ok(self.0.write(&self.1(&computer.session))?)
    }
}

impl Output for Printout {
    fn after_frame(&mut self, computer: &mut Computer) -> Result<()> {
        self.follow(&computer.session.machine, &mut computer.notices);
        Ok(())
    }
}

impl Output for Recorder {
    fn after_frame(&mut self, computer: &mut Computer) -> Result<()> {
        self.record(computer.session.machine.sound())
    }

    fn finish(self: Box<Self>, _: &mut Computer) -> Result<()> {
        Recorder::finish(*self)
    }
}

struct Stats;

impl Output for Stats {
    fn finish(self: Box<Self>, computer: &mut Computer) -> Result<()> {
        let stats = serde_json::json!({
            "frames": computer.session.machine.frames(),
            "clocks": computer.session.machine.clocks(),
            "instructions": computer.session.machine.instructions(),
        });
        say(&stats.to_string());
        Ok(())
    }
}
