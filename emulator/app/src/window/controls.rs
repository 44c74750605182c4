//! Shares the host's keys between the emulator and the QL, and does what the emulator's ask for.

use std::mem;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use minifb::Key as HostKey;
use qleap_machine::Colour;
use qleap_media::Cartridge;

use super::computer::Computer;
use super::input::{Event, Input};
use super::joysticks::Joysticks;
use super::menu::{Action, Menu};
use super::paste::Paste;
use crate::keys::Chord;
use crate::report::notice;
use crate::session::Session;
use crate::settings::Settings;
use crate::writer::{self, Access};
use crate::{home, picture, state};

const REWIND: HostKey = HostKey::F7;
const FAST_FORWARD: HostKey = HostKey::F8;
const PAUSE: HostKey = HostKey::F9;
const SCREENSHOT: HostKey = HostKey::F10;
const PASTE: HostKey = HostKey::F11;
const HELP: HostKey = HostKey::F12;
const OWN_KEYS: [HostKey; 7] = [
    REWIND,
    FAST_FORWARD,
    PAUSE,
    HostKey::Pause,
    SCREENSHOT,
    PASTE,
    HELP,
];

pub struct Controls {
    pub computer: Computer,
    pub paste: Paste,
    pub is_muted: bool,
    /// A script counts on the machine that it started with.
    pub has_script: bool,
    input: Input,
    joysticks: Joysticks,
    joystick_keys: Chord,
    /// Those of the emulator's own keys that are down.
    held: Vec<HostKey>,
    is_paused: bool,
    menu: Option<Menu>,
    /// What screenshots and states are named after.
    subject: String,
    access: Access,
    /// Where to look first for cartridges.
    folder: PathBuf,
}

impl Controls {
    pub fn new(computer: Computer, settings: &Settings, first_medium: Option<&Path>) -> Self {
        let medium = path::absolute(first_medium.unwrap_or(Path::new("qleap"))).unwrap_or_default();
        Self {
            computer,
            paste: Paste::default(),
            is_muted: settings.mute,
            has_script: false,
            input: Input::default(),
            joysticks: Joysticks::open(settings.swap_joysticks),
            joystick_keys: Chord::NONE,
            held: Vec::new(),
            is_paused: false,
            menu: None,
            access: Access::of(&medium),
            subject: medium
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            folder: medium.parent().unwrap_or(&medium).into(),
        }
    }

    pub fn stands_still(&self) -> bool {
        self.is_paused || self.menu.is_some() || self.held.contains(&REWIND)
    }

    pub fn fast_forwards(&self) -> bool {
        self.held.contains(&FAST_FORWARD)
    }

    pub fn is_key_held(&self) -> bool {
        self.input.is_key_held() || self.joystick_keys != Chord::NONE
    }

    pub fn status(&self) -> String {
        let parts = [
            (true, "F12 help"),
            (self.is_paused, "Paused (F9)"),
            (self.held.contains(&REWIND), "<< Rewinding"),
            (self.fast_forwards(), ">> Fast"),
            (self.paste.is_active(), "Pasting (Esc stops)"),
            (self.is_muted, "Muted"),
        ];
        let shown = parts.iter().filter(|(is_so, _)| *is_so);
        shown.map(|&(_, text)| text).collect::<Vec<_>>().join("   ")
    }

    pub fn menu_lines(&self) -> Vec<(String, Colour)> {
        self.menu.as_ref().map(Menu::lines).unwrap_or_default()
    }

    /// Acts on all that has happened since the last picture was shown.
    pub fn update(&mut self, events: Vec<Event>, session: &mut Session) {
        let mut for_ql = Vec::new();
        for event in events {
            if let Err(error) = self.route(event, session, &mut for_ql) {
                notice(format_args!("{error:#}"));
            }
        }
        if self.held.contains(&REWIND)
            && let Err(error) = self.unless_scripted().and_then(|it| it.rewind(session))
        {
            notice(format_args!("cannot rewind: {error:#}"));
            self.held.retain(|&key| key != REWIND);
        }

        let is_text = |event: &&Event| matches!(event, Event::Text(_));
        self.computer.typed += for_ql.iter().filter(is_text).count();
        let takes_text = session.keyboard.guest_takes_text(&session.machine);
        let mut states = self.input.translate(for_ql, takes_text);
        let joystick_keys = self.joysticks.keys();
        if !self.stands_still()
            && mem::replace(&mut self.joystick_keys, joystick_keys) != joystick_keys
        {
            states.push(self.input.chord());
        }
        for chord in states {
            session.keyboard.move_to(chord | self.joystick_keys);
        }
    }

    fn route(
        &mut self,
        event: Event,
        session: &mut Session,
        for_ql: &mut Vec<Event>,
    ) -> Result<()> {
        match event {
            Event::Down(key) if OWN_KEYS.contains(&key) => {
                if !self.held.contains(&key) {
                    self.held.push(key);
                    self.press(key, session)?;
                }
            }
            Event::Up(key) if OWN_KEYS.contains(&key) => self.held.retain(|&held| held != key),
            Event::FocusLost => {
                self.held.clear();
                for_ql.push(event);
            }
            Event::Up(_) => for_ql.push(event),
            _ if self.menu.is_some() => {
                if let Some(action) = self.menu.as_mut().and_then(|menu| menu.handle(event)) {
                    self.menu = None;
                    self.act(action, session)?;
                }
            }
            Event::Down(HostKey::Escape) if self.paste.is_active() => self.paste = Paste::default(),
            _ if self.stands_still() || self.paste.is_active() => {}
            _ => for_ql.push(event),
        }
        Ok(())
    }

    fn press(&mut self, key: HostKey, session: &mut Session) -> Result<()> {
        match key {
            PAUSE | HostKey::Pause => self.is_paused ^= true,
            PASTE => self.act(Action::Paste, session)?,
            SCREENSHOT => {
                let png = picture::to_png(&session.machine.picture())?;
                self.keep("screenshots", "png", &png)?;
            }
            HELP if self.menu.take().is_none() => {
                let states = home::folder("states").unwrap_or_default();
                self.menu = Some(Menu::new(self.folder.clone(), states));
            }
            _ => {}
        }
        Ok(())
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Result<()> {
        match action {
            Action::Close => {}
            Action::Mute => self.is_muted ^= true,
            Action::Paste => self.paste = Paste::from_clipboard()?,
            Action::SaveState => self.keep("states", "qlstate", &state::to_bytes(session)?)?,
            Action::Reset => {
                self.unless_scripted()?.reset(session)?;
                self.paste = Paste::default();
            }
            Action::LoadState(path) => {
                self.unless_scripted()?.load_state(session, &path)?;
                self.paste = Paste::default();
                notice(format_args!("resumed {}", path.display()));
            }
            Action::Eject(drive) => {
                self.computer.change_cartridge(session, drive, None)?;
                notice(format_args!("{drive} is empty"));
            }
            Action::Insert(drive, path) => {
                (self.computer).change_cartridge(session, drive, Some(&path))?;
                notice(format_args!("{} is in {drive}", path.display()));
                self.folder = path.parent().unwrap_or(&path).into();
            }
            Action::InsertNew(drive, folder) => {
                let image = Cartridge::from_files("new", &[])?.to_qlay();
                let name = |number| folder.join(format!("new-{number}.mdv"));
                let path = writer::create_numbered(&image, Access::default(), name)?;
                self.act(Action::Insert(drive, path), session)?;
            }
        }
        Ok(())
    }

    fn unless_scripted(&mut self) -> Result<&mut Computer> {
        ensure!(!self.has_script, "the script is still running");
        Ok(&mut self.computer)
    }

    /// Makes a new file in one of the user's folders.
    fn keep(&self, folder: &str, extension: &str, bytes: &[u8]) -> Result<()> {
        let folder = home::folder(folder)?;
        let name = |number| folder.join(format!("{}-{number}.{extension}", self.subject));
        let path = writer::create_numbered(bytes, self.access, name)?;
        notice(format_args!("saved {}", path.display()));
        Ok(())
    }
}
