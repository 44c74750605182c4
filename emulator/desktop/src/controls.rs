//! Shares the host's keys and pointer between the emulator, its menu and the QL.

use std::collections::VecDeque;
use std::time::Instant;

use minifb::Key as HostKey;
use qleap_host::Computer;
use qleap_machine::Picture;
use qleap_session::pace::TRUE_SPEED;
use qleap_session::paste::Paste;
use qleap_session::pointer::Pointer;

use crate::action::Action;
use crate::desk::Desk;
use crate::gamepads::Joysticks;
use crate::keymap::Event;
use crate::menu::{Menu, Scene};

const REWIND: HostKey = HostKey::F7;
const FAST_FORWARD: HostKey = HostKey::F8;
const PAUSE: HostKey = HostKey::F9;
const SCREENSHOT: HostKey = HostKey::F10;
const PASTE: HostKey = HostKey::F11;
const MENU: HostKey = HostKey::F12;
const OWN_KEYS: [HostKey; 7] = [
    REWIND,
    FAST_FORWARD,
    PAUSE,
    HostKey::Pause,
    SCREENSHOT,
    PASTE,
    MENU,
];

pub struct Controls {
    pub desk: Desk,
    pub menu: Option<Menu>,
    joysticks: Joysticks,
    /// Those that came after an action, and wait for it to be done.
    events: VecDeque<Event>,
    /// Those of the emulator's own keys that are down.
    held: Vec<HostKey>,
    buttons: [bool; 2],
    is_paused: bool,
}

impl Controls {
    pub fn new(desk: Desk) -> Self {
        Self {
            joysticks: Joysticks::open(desk.settings.swap_joysticks),
            desk,
            menu: None,
            events: VecDeque::new(),
            held: Vec::new(),
            buttons: [false; 2],
            is_paused: false,
        }
    }

    pub fn stands_still(&self) -> bool {
        let is_in_menu = self.menu.as_ref().is_some_and(|it| !it.is_alert());
        self.is_paused || is_in_menu || self.held.contains(&REWIND)
    }

    pub fn fast_forwards(&self) -> bool {
        self.held.contains(&FAST_FORWARD)
    }

    pub fn status(&self) -> String {
        let settings = &self.desk.settings;
        let speed = format!("Speed {}%", settings.speed);
        let parts = [
            (true, "F12 menu"),
            (self.is_paused, "Paused (F9)"),
            (self.held.contains(&REWIND), "<< Rewinding"),
            (self.fast_forwards(), ">> Fast"),
            (self.desk.of_ql.paste.is_active(), "Pasting (Esc stops)"),
            (settings.speed != TRUE_SPEED, &speed),
            (settings.mute, "Muted"),
        ];
        let shown = parts.iter().filter(|(is_so, _)| *is_so);
        shown.map(|&(_, text)| text).collect::<Vec<_>>().join("   ")
    }

    pub fn scene<'a>(&'a self, computer: &'a Computer) -> Scene<'a> {
        Scene::new(computer, &self.desk.settings, &self.desk.folder)
    }

    /// Follows what has happened since the last picture was shown, as far as the first action.
    pub fn update(&mut self, events: Vec<Event>, computer: &mut Computer) -> Option<Action> {
        self.events.extend(events);
        let (mut for_ql, mut action, buttons) = (Vec::new(), None, self.buttons);
        // The QL's mouse must see each change of the buttons.
        while action.is_none()
            && self.buttons == buttons
            && let Some(event) = self.events.pop_front()
        {
            action = self.route(event, computer, &mut for_ql);
        }
        if self.held.contains(&REWIND)
            && let Err(error) = self.desk.rewind(computer)
        {
            computer.tell(format_args!("cannot rewind: {error}"));
            self.held.retain(|&key| key != REWIND);
        }

        let (session, is_moving) = (&mut computer.session, !self.stands_still());
        if is_moving && !self.desk.has_script {
            self.desk.of_ql.point(session);
        }
        let events = for_ql.into_iter().filter_map(Event::for_keyboard).collect();
        let joysticks = Some(self.joysticks.keys()).filter(|_| is_moving);
        self.desk.of_ql.press(events, joysticks, session);
        action
    }

    fn route(
        &mut self,
        event: Event,
        computer: &Computer,
        for_ql: &mut Vec<Event>,
    ) -> Option<Action> {
        self.menu.take_if(|menu| menu.gives_way_to(event));
        match event {
            Event::Down(key) if OWN_KEYS.contains(&key) => return self.press(key, computer),
            Event::Up(key) if OWN_KEYS.contains(&key) => self.held.retain(|&held| held != key),
            Event::Copy => return Some(Action::Copy),
            Event::Paste => return Some(Action::Paste),
            Event::FocusLost => {
                self.held.clear();
                for_ql.push(event);
            }
            Event::Up(_) => for_ql.push(event),
            Event::Pointer(pointer) if self.menu.is_none() => self.point(pointer, computer),
            _ if self.menu.is_some() => {
                if let Event::Pointer(Some(pointer)) = event {
                    self.buttons = pointer.buttons;
                }
                let scene = Scene::new(computer, &self.desk.settings, &self.desk.folder);
                let action = self.menu.as_mut()?.handle(event, &scene, Instant::now())?;
                self.menu = None;
                return Some(action);
            }
            Event::Down(HostKey::Escape) if self.desk.of_ql.paste.is_active() => {
                self.desk.of_ql.paste = Paste::default()
            }
            _ if self.stands_still() || self.desk.of_ql.paste.is_active() => {}
            _ => for_ql.push(event),
        }
        None
    }

    fn press(&mut self, key: HostKey, computer: &Computer) -> Option<Action> {
        if self.held.contains(&key) {
            return None;
        }
        self.held.push(key);
        match key {
            PAUSE | HostKey::Pause => self.is_paused ^= true,
            PASTE => return Some(Action::Paste),
            SCREENSHOT => return Some(Action::Screenshot),
            MENU if self.menu.take().is_none_or(|it| it.is_alert()) => self.open_menu(computer),
            _ => {}
        }
        None
    }

    /// A click below the picture opens the menu.
    fn point(&mut self, pointer: Option<Pointer>, computer: &Computer) {
        let was_down = self.buttons[0] && self.desk.of_ql.pointer.is_none();
        self.buttons = pointer.map_or(self.buttons, |it| it.buttons);
        let is_below = |it: &Pointer| it.place[1] >= Picture::HEIGHT as i32;
        let is_dragged = self
            .desk
            .of_ql
            .pointer
            .is_some_and(|it| it.buttons != [false; 2]);
        self.desk.of_ql.pointer = pointer.filter(|it| is_dragged || !is_below(it));
        if was_down && !self.buttons[0] && pointer.as_ref().is_some_and(is_below) {
            self.open_menu(computer);
        }
    }

    fn open_menu(&mut self, computer: &Computer) {
        self.menu = Some(Menu::home(&self.scene(computer)));
    }
}
