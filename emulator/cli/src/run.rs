//! What goes with every frame of a run, in a window or not: its script, inspector and outputs.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use qleap_host::media::{self, Named};
use qleap_host::writer::Writer;
use qleap_host::{Computer, Launch, Policy, roms};
use qleap_session::Event;
use qleap_session::number::parse_number;
use qleap_session::plan::Game;
use qleap_session::rom::BUILTIN;

use crate::debugger::Idle;
use crate::inspector::{InspectOptions, Inspector};
use crate::leads::{LeadOptions, Leads};
use crate::outputs::{Log, OutputOptions, Outputs};
use crate::report::{first_error, notice, say};
use crate::script::{Script, Stage, Updates};
use crate::setup::Setup;
use crate::signals;

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub setup: Setup,
    /// Run with no window or sound, as fast as possible, until --frames or the end of --script
    #[arg(long)]
    pub headless: bool,
    /// End the run after this many frames (50.08 to the second)
    #[arg(long, value_name = "N", value_parser = parse_number)]
    pub frames: Option<u32>,
    /// Follow the commands in this file
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Save what the QL writes in the images and folders themselves, as a window does with no script
    #[arg(long)]
    pub write: bool,
    /// Restart the QL when any of the media changes. A project is built again
    #[arg(long, conflicts_with_all = ["headless", "script", "write"])]
    pub watch: bool,
    #[command(flatten)]
    pub outputs: OutputOptions,
    #[command(flatten)]
    leads: LeadOptions,
    #[command(flatten)]
    pub inspection: InspectOptions,
    /// Whether it is for SuperBASIC: on a kept ROM if there is one, and with the kept cartridge.
    #[arg(skip)]
    pub is_basic: bool,
    #[arg(skip)]
    pub game: Option<Game>,
}

impl RunOptions {
    /// Where the writes of a headless run belong, and those to the media that a script names.
    pub fn policy(&self, run: &Run) -> Policy {
        match self.write || run.has_kept_cartridge {
            true => Policy::InPlace,
            false => Policy::Aside,
        }
    }

    /// Whether it asks for nothing but a QL to use.
    #[cfg(feature = "window")]
    pub fn is_plain(&self) -> bool {
        (self.frames, &self.script, self.watch) == (None, &None, false)
            && self.outputs == OutputOptions::default()
            && self.leads == LeadOptions::default()
            && self.inspection == InspectOptions::default()
    }

    /// The run, and the QL for it. `own_rom` is the ROM in the user's settings.
    pub fn prepare(&self, own_rom: Option<PathBuf>) -> Result<(Run<'static>, Launch)> {
        let script = self.script.as_deref().map(Script::load).transpose()?;
        let mut run = Run::new(&self.setup, script, self.frames);
        (run.policy, run.outlasts_script) = (Some(self.policy(&run)), !self.headless);
        let mut launch = run.setup.launch()?;
        launch.choices.game = self.game;
        if self.is_basic && launch.media.is_empty() {
            launch.media.push(Named::Path(media::kept_cartridge()?));
            run.has_kept_cartridge = true;
        }
        match run.setup.rom {
            Some(_) => {}
            None if self.is_basic => launch.rom = own_rom.or_else(roms::store::favourite),
            // A script must meet the same machine wherever it runs.
            None if run.script.is_some() => {}
            None => {
                launch.rom = own_rom;
                launch.choices.game.get_or_insert(Game::Konane);
            }
        }
        launch.rom.take_if(|rom| rom.as_os_str() == BUILTIN);
        Ok((run, launch))
    }
}

#[derive(Default)]
pub struct Run<'a> {
    /// The script's own setup fills in what the command line leaves unsaid.
    pub setup: Setup,
    /// What is left of the script.
    pub script: Option<Script>,
    pub outputs: Outputs<'a>,
    pub inspector: Option<Inspector>,
    leads: Leads,
    pub updates: Option<&'a Updates>,
    /// Where the writes to the media that the script inserts belong, unless they are dropped.
    policy: Option<Policy>,
    /// What is saved on that one always belongs in it.
    pub has_kept_cartridge: bool,
    outlasts_script: bool,
    last_frame: Option<u32>,
    /// A state begins at a later frame, and a window can turn the machine's count back.
    frames_run: u64,
}

impl Run<'_> {
    pub fn new(setup: &Setup, script: Option<Script>, last_frame: Option<u32>) -> Self {
        let own = script.as_ref().map(|script| script.setup().clone());
        Self {
            setup: setup.clone().or(own.unwrap_or_default()),
            script,
            last_frame,
            ..Self::default()
        }
    }

    /// Opens all that the command line asks for, once all of it is known to be safe, and the
    /// guest's log on standard output.
    pub fn open(&mut self, options: &RunOptions, computer: &mut Computer) -> Result<()> {
        let (inspection, mut writer) = (&options.inspection, Writer::default());
        self.setup.protect(&mut writer);
        let roms = computer.launch.rom_files();
        let others = [
            options.outputs.input(),
            inspection.input(),
            roms[0].as_ref(),
            roms[1].as_ref(),
        ];
        others
            .into_iter()
            .flatten()
            .chain(options.leads.files().map(|(_, path)| path))
            .for_each(|it| writer.protect(it));
        if let Some(script) = &mut self.script {
            script.protect(&mut writer);
            script.claim(&mut writer)?;
        }
        let for_inspector = inspection.claim(&mut writer)?;
        let claims = options.outputs.claim(&mut writer, computer)?;

        computer.overlook(&writer);
        self.leads =
            (options.leads).open(computer, options.headless, inspection.reads_terminal())?;

        signals::catch(inspection.has_debugger())?;
        self.inspector = inspection.open(for_inspector, &writer, options.outputs.range)?;
        self.outputs = (options.outputs).open(
            claims,
            &computer.session,
            !options.headless,
            options.leads.terminal_port(),
        )?;
        // A debugger prints it for itself.
        if !inspection.has_debugger() {
            self.outputs.add(Log(say));
        }
        Ok(())
    }

    /// Runs the next frame, unless the run is over.
    pub fn frame(&mut self, computer: &mut Computer, idle: Idle) -> Result<bool> {
        if let Some(script) = &mut self.script
            && script.advance(&mut Stage {
                computer,
                policy: self.policy,
                updates: self.updates,
            })?
        {
            self.script = None;
            if !self.outlasts_script {
                return Ok(false);
            }
        }
        if let Some(limit) = self.last_frame.filter(|&it| self.frames_run >= it.into()) {
            let failure = |script: &Script| Err(script.out_of_frames(limit, &computer.session));
            return self.script.as_ref().map_or(Ok(false), failure);
        }
        self.leads.before_frame(&mut computer.session);
        match &mut self.inspector {
            None => _ = computer.session.run_frame(),
            Some(inspector) => {
                if inspector.run_frame(computer, idle)?.is_break() {
                    // Whoever quits a debugger has no more use for the script.
                    self.script = None;
                    return Ok(false);
                }
            }
        }
        self.leads.after_frame(&computer.session);
        self.frames_run = match computer.session.events().contains(&Event::Enlarged) {
            true => 0,
            false => self.frames_run + 1,
        };
        self.outputs.after_frame(computer).map(|()| true)
    }

    /// The outputs are finished after a failure too, since they show what went wrong.
    pub fn finish(self, outcome: Result<()>, computer: &mut Computer) -> Result<()> {
        let saved = computer.save_all().map_err(Into::into);
        let outputs = self.outputs.finish(computer);
        computer.notices.drain(..).for_each(notice);
        let inspected = self.inspector.map_or(Ok(()), Inspector::finish);
        [outputs, inspected, saved]
            .into_iter()
            .fold(outcome, first_error)
    }
}
