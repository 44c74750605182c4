//! A script that starts the same QL, and moves the same keys in the same frames.

use std::ffi::OsString;
use std::path::{self, Path};

use anyhow::{Context, Result};
use qleap_machine::Drive;

use super::Output;
use super::streams::{Outlet, Stream};
use qleap_host::Computer;
use qleap_host::writer::{Draft, Kind, Target, Writer};
use qleap_session::keys::Chord;

pub struct Recording {
    script: Stream,
    /// An old recording keeps its own until this one replaces it.
    copies: Vec<Draft>,
    down: Chord,
    /// The frames that the script has waited so far.
    frames: u64,
    /// The last frame that it can replay.
    last_frame: u64,
    has_stopped: bool,
}

/// A recording whose files are claimed, and not yet written.
pub struct Beginning {
    script: Outlet,
    line: String,
    files: Vec<(Target, Vec<u8>)>,
}

impl Beginning {
    /// The cartridges are copied beside the script, since the run may write to the originals. So is
    /// the built-in ROM, which changes with qleap.
    pub fn claim(writer: &mut Writer, path: &Path, computer: &Computer) -> Result<Self> {
        let (script, mut files) = (Outlet::claim(writer, path, Kind::Recording)?, Vec::new());
        let plan = (computer.plan.as_ref())
            .context("--record starts from power-on, and cannot start from a state")?;
        // The boot key, and a line that starts a program, are recorded as any other keys are.
        let (clock, ram) = (plan.clock, plan.ram.kilobytes());
        let mut line = format!("setup --boot-key none --start none --clock {clock} --ram {ram}");
        for (option, rom) in ["rom", "extension-rom"]
            .into_iter()
            .zip(computer.launch.rom_files())
        {
            if let Some(rom) = rom {
                line += &format!(" --{option} {}", quoted(&path::absolute(rom)?)?);
            }
        }
        let mut copy = |ending: &str, kind: Kind, bytes: Vec<u8>| {
            let mut name = OsString::from(path.file_name().unwrap_or_default());
            name.push(ending);
            files.push((writer.claim(&path.with_file_name(&name), kind)?, bytes));
            quoted(&Path::new(".").join(name))
        };
        if plan.rom.is_builtin {
            line += &format!(
                " --rom {}",
                copy(
                    ".builtin.rom",
                    Kind::BuiltinRom,
                    plan.rom.system.bytes.clone()
                )?
            );
        }
        for (drive, medium) in Drive::microdrives().zip(&plan.places) {
            line.push(' ');
            line += &match medium {
                Some(medium) => copy(
                    &format!(".{drive}.mdv"),
                    Kind::Cartridge,
                    medium.cartridge.to_qlay(),
                )?,
                None => "-".into(),
            };
        }
        Ok(Self {
            script,
            line,
            files,
        })
    }

    pub fn open(self) -> Result<Recording> {
        let mut script = self.script.open()?;
        script.write((self.line + "\n").as_bytes())?;
        let mut copies = Vec::new();
        for (target, image) in self.files {
            let mut copy = target.stream()?;
            copy.add(&image)?;
            copies.push(copy);
        }
        Ok(Recording {
            copies,
            script,
            down: Chord::NONE,
            frames: 0,
            last_frame: 0,
            has_stopped: false,
        })
    }
}

impl Recording {
    /// Ends the script while it is still true.
    fn stop(&mut self, why: &str, computer: &mut Computer) -> Result<()> {
        if std::mem::replace(&mut self.has_stopped, true) {
            return Ok(());
        }
        let frame = self.last_frame;
        computer.tell(format_args!(
            "--record has stopped at frame {frame}, because {why}"
        ));
        self.wait_until(frame)?;
        self.script.write(format!("# Then {why}.\n").as_bytes())
    }

    fn wait_until(&mut self, frame: u64) -> Result<()> {
        let frames = frame - std::mem::replace(&mut self.frames, frame);
        self.script.write(format!("wait {frames}\n").as_bytes())
    }
}

fn quoted(path: &Path) -> Result<String> {
    let text = path
        .to_str()
        .filter(|text| !text.contains(['"', '\n', '\r']));
    let text = text.with_context(|| format!("a script cannot name {path:?}; rename it"))?;
    Ok(format!("\"{text}\""))
}

impl Output for Recording {
    fn after_frame(&mut self, computer: &mut Computer) -> Result<()> {
        if let Some(why) = computer.interruption {
            return self.stop(why, computer);
        }
        self.last_frame = computer.session.machine.frames();
        let (before, now) = (self.down, computer.session.keyboard.down());
        if now == before {
            return Ok(());
        }
        self.down = now;
        // The keys moved just before this frame.
        self.wait_until(computer.session.machine.frames() - 1)?;
        for (command, keys) in [
            ("release", before.without(now)),
            ("hold", now.without(before)),
        ] {
            if keys != Chord::NONE {
                self.script
                    .write(format!("{command} {keys}\n").as_bytes())?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, computer: &mut Computer) -> Result<()> {
        match computer.interruption {
            Some(why) => self.stop(why, computer)?,
            None => self.wait_until(self.last_frame)?,
        }
        self.copies.into_iter().try_for_each(Draft::commit)?;
        self.script.finish()
    }
}
