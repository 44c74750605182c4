//! All that goes with the QL in a window, and the doing of what the user asks.

use std::path::{self, Path, PathBuf};

use arboard::Clipboard;
use qleap_host::media::{self, Named};
use qleap_host::roms::{self, download, store};
use qleap_host::writer::{self, Access};
use qleap_host::{Computer, Launch, Policy, Settings, home, recent};
use qleap_machine::Drive;
use qleap_media::Cartridge;
use qleap_session::controls::Controls;
use qleap_session::history::History;
use qleap_session::paste::Paste;
use qleap_session::plan::NOTHING;
use qleap_session::rom::BUILTIN;
use qleap_session::{Moment, screen_text, state};

use crate::action::Action;
use crate::error::{Error, Result};

/// Builds any projects among a launch's media.
pub type Build<'a> = &'a mut dyn FnMut(&mut Launch) -> Result<(), String>;

pub struct Desk {
    pub settings: Settings,
    pub history: History<Moment>,
    pub of_ql: Controls,
    /// A script counts on the machine that it started with.
    pub has_script: bool,
    pub is_closing: bool,
    /// Where to look first for files.
    pub folder: PathBuf,
    /// On X11, what was copied lasts only as long as this does.
    clipboard: Option<Clipboard>,
}

impl Desk {
    pub fn new(settings: Settings, launch: &Launch) -> Self {
        let latest = || recent::all().into_iter().flatten().find(|it| it.exists());
        let medium = launch
            .media
            .first()
            .map(Named::path)
            .filter(|it| it.exists());
        Self {
            history: History::new(settings.rewind_seconds),
            settings,
            of_ql: Controls::default(),
            has_script: false,
            is_closing: false,
            folder: folder_of(&medium.or_else(latest).unwrap_or("any".into())),
            clipboard: None,
        }
    }

    pub fn act(&mut self, action: Action, computer: &mut Computer, build: Build) -> Result<()> {
        match action {
            Action::Resume => {}
            Action::Quit => self.is_closing = true,
            Action::Reset => self.restart(computer, |it| it.restart("the QL was reset"))?,
            Action::Copy => self.copy(computer)?,
            Action::Paste => {
                let text = self.clipboard().and_then(Clipboard::get_text);
                self.of_ql.paste = Paste::of(&text.or(Err(Error::NoText))?)?;
            }
            Action::Screenshot => {
                let png = qleap_compare::to_png(&computer.session.machine.picture());
                keep(computer, "screenshots", "png", &png)?;
            }
            Action::SaveState => {
                let bytes = state::to_bytes(&computer.session);
                keep(computer, "states", "qlstate", &bytes)?;
            }
            Action::LoadState(path) => {
                let preferred = self.settings.rom.iter().flat_map(|name| roms::open(name));
                let at_hand = preferred.collect();
                self.restart(computer, |it| it.load_state(&path, at_hand))?;
                computer.tell(format_args!("resumed {}", path.display()));
            }
            Action::Start(mut launch) => {
                let paths = Vec::from_iter(launch.media.iter().map(Named::path));
                self.unless_scripted()?;
                build(&mut launch).map_err(Error::Build)?;
                self.restart(computer, |it| it.replace(launch))?;
                paths.first().inspect(|it| self.folder = folder_of(it));
                recent::note(&paths);
            }
            Action::Basic => {
                let mut launch = computer.launch.with_media(&[media::kept_cartridge()?]);
                launch.choices.start = Some(NOTHING.into());
                self.restart(computer, |it| it.replace(launch))?;
            }
            Action::Refit(launch) => self.restart(computer, |it| it.refit(launch))?,
            Action::Adopt(launch) => self.adopt(launch, computer)?,
            Action::AdoptMinerva(mut launch) => {
                let name = store::keep(&download::minerva(download::MINERVA_URL)?)?;
                launch.rom = store::find(Path::new(&name));
                self.adopt(launch, computer)?;
            }
            Action::Prefer(settings) => self.prefer(settings, computer),
            Action::Insert(drive, path) => {
                self.change_medium(computer, drive, Some(&Named::Path(path.clone())))?;
                computer.tell(format_args!("{} is in {drive}", path.display()));
                self.folder = folder_of(&path);
            }
            Action::InsertNew(drive) => {
                let cartridge = Cartridge::from_files("new", &[]).expect("no files always fit");
                let name = |number| self.folder.join(format!("new-{number}.mdv"));
                let path = writer::create_numbered(&cartridge.to_qlay(), Access::default(), name)?;
                self.act(Action::Insert(drive, path), computer, build)?;
            }
            Action::Eject(drive) => {
                self.change_medium(computer, drive, None)?;
                computer.tell(format_args!("{drive} is empty"));
            }
        }
        Ok(())
    }

    /// Goes back a little, if there is anything to go back to.
    pub fn rewind(&mut self, computer: &mut Computer) -> Result<()> {
        self.unless_scripted()?;
        if let Some(moment) = self.history.retreat() {
            computer.rewind_to(moment)?;
            computer.session.hand_keys_to_user();
        }
        Ok(())
    }

    /// Has another session take the place of this one.
    fn restart(
        &mut self,
        computer: &mut Computer,
        how: impl FnOnce(&mut Computer) -> qleap_host::Result<()>,
    ) -> Result<()> {
        self.unless_scripted()?;
        how(computer)?;
        computer.session.hand_keys_to_user();
        self.history.clear();
        self.of_ql.paste = Paste::default();
        Ok(())
    }

    /// The ROMs are kept, so that the settings and any states can count on finding them.
    fn adopt(&mut self, launch: Launch, computer: &mut Computer) -> Result<()> {
        self.restart(computer, |it| it.refit(launch.clone()))?;
        let kept = |name: &Path| -> Result<PathBuf> {
            let name = store::keep(&roms::open(name)?)?;
            Ok(roms::locate(&store::folder()?, Path::new(&name)))
        };
        let extension = launch.extension_rom.or(launch.spare_extension_rom);
        let settings = Settings {
            rom: Some(launch.rom.as_deref().map_or(Ok(BUILTIN.into()), kept)?),
            extension_rom: extension.as_deref().map(kept).transpose()?,
            ram: launch.choices.ram,
            cards: launch.choices.cards,
            ..self.settings.clone()
        };
        self.prefer(settings, computer);
        Ok(())
    }

    fn prefer(&mut self, settings: Settings, computer: &mut Computer) {
        if let Err(error) = self.settings.remember(settings) {
            computer.tell(format_args!("that holds for this window only: {error}"));
        }
    }

    fn copy(&mut self, computer: &mut Computer) -> Result<()> {
        let text = screen_text::read(&computer.session.machine);
        let lines = match text.lines().count() {
            0 => return Err(Error::NothingToCopy),
            1 => "1 line".into(),
            count => format!("{count} lines"),
        };
        (self.clipboard().and_then(|it| it.set_text(text))).map_err(Error::Copy)?;
        computer.tell(format_args!("copied {lines}"));
        Ok(())
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard, arboard::Error> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok)?;
        Ok(self.clipboard.insert(clipboard))
    }

    fn change_medium(
        &mut self,
        computer: &mut Computer,
        drive: Drive,
        new: Option<&Named>,
    ) -> Result<()> {
        let machine = &computer.session.machine;
        if machine.is_running(drive) && machine.is_written(drive) {
            return Err(Error::Writing(drive));
        }
        computer.change_medium(drive, new, Some(Policy::InPlace))?;
        self.history.clear();
        Ok(())
    }

    fn unless_scripted(&self) -> Result<()> {
        (!self.has_script).then_some(()).ok_or(Error::Scripted)
    }
}

fn folder_of(file: &Path) -> PathBuf {
    let file = path::absolute(file).unwrap_or_default();
    let folder = file.parent().unwrap_or(&file);
    folder.canonicalize().unwrap_or_else(|_| folder.into())
}

/// Makes a new file in one of the user's folders, with the name of what is running, and as private.
fn keep(computer: &mut Computer, folder: &str, extension: &str, bytes: &[u8]) -> Result<()> {
    let medium = computer.subject();
    let (folder, stem) = (
        home::folder(folder)?,
        medium.file_stem().unwrap_or_default(),
    );
    let name = |number| folder.join(format!("{}-{number}.{extension}", stem.display()));
    let path = writer::create_numbered(bytes, Access::of(&medium), name)?;
    computer.tell(format_args!("saved {}", path.display()));
    Ok(())
}
