//! X11, over a connection of our own. Should that fail, the window carries on with what minifb gives.

use minifb::Window;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask,
    PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::Mouse;

type Result<T> = std::result::Result<T, ReplyOrIdError>;

/// By this a desktop finds the window's entry, and so its icon.
const CLASS: &[u8] = b"qleap\0qleap\0";

pub struct Native {
    link: Option<Link>,
    buttons: [bool; 2],
}

struct Link {
    server: RustConnection,
    root: u32,
    window: u32,
    /// The window's place before we made it fill the screen ourselves.
    before: Option<ConfigureWindowAux>,
}

impl Native {
    pub fn of(window: &Window) -> Self {
        let link = x11rb::connect(None).ok().map(|(server, screen)| Link {
            root: server.setup().roots[screen].root,
            window: window.get_window_handle().addr() as u32,
            server,
            before: None,
        });
        Self {
            link: link.filter(|it| it.attach().is_ok()),
            buttons: [false; 2],
        }
    }

    pub fn has_focus(&self, window: &Window) -> bool {
        window.is_active()
    }

    /// Each change of the buttons since the last call, and then the mouse as it now is.
    pub fn mouse(&mut self, window: &Window) -> Vec<Mouse> {
        let (now, mut states) = (Mouse::of(window), Vec::new());
        let Some(link) = &self.link else {
            return vec![now];
        };
        while let Ok(Some(event)) = link.server.poll_for_event() {
            let (button, is_down) = match event {
                Event::ButtonPress(button) => (button, true),
                Event::ButtonRelease(button) => (button, false),
                _ => continue,
            };
            let mut wheel = 0;
            match button.detail {
                1 => self.buttons[0] = is_down,
                3 => self.buttons[1] = is_down,
                4 if is_down => wheel = -1,
                5 if is_down => wheel = 1,
                _ => continue,
            }
            states.push(Mouse {
                place: Some((button.event_x.into(), button.event_y.into())),
                buttons: self.buttons,
                wheel,
            });
        }
        let buttons = [0, 1].map(|it| self.buttons[it] || now.buttons[it]);
        states.push(Mouse { buttons, ..now });
        states
    }

    pub fn set_full_screen(&mut self, is_wanted: bool) {
        let _ = self.link.as_mut().map(|it| it.set_full_screen(is_wanted));
    }
}

impl Link {
    /// minifb tells only how the buttons now are, and so misses a touchpad's tap. An invisible
    /// window over its own takes their events for us, and lets the keys through.
    fn attach(&self) -> Result<()> {
        const LARGEST: u16 = i16::MAX as u16;
        let (server, window) = (&self.server, self.window);
        let buttons =
            CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE);
        let (cover, class) = (server.generate_id()?, WindowClass::INPUT_ONLY);
        (server.create_window(
            0, cover, window, 0, 0, LARGEST, LARGEST, 0, class, 0, &buttons,
        )?)
        .check()?;
        server.map_window(cover)?;
        server.change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            CLASS,
        )?;
        Ok(server.flush()?)
    }

    fn set_full_screen(&mut self, is_wanted: bool) -> Result<()> {
        let (server, full_screen) = (&self.server, self.atom("_NET_WM_STATE_FULLSCREEN")?);
        let supported = self.atom("_NET_SUPPORTED")?;
        let supported =
            server.get_property(false, self.root, supported, AtomEnum::ATOM, 0, 4096)?;
        if (supported.reply()?.value32().into_iter().flatten()).any(|it| it == full_screen) {
            let data = [u32::from(is_wanted), full_screen, 0, 1, 0];
            let request =
                ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, data);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            server.send_event(false, self.root, manager, request)?;
        } else if is_wanted {
            self.before = Some(self.place_of(self.window)?);
            server.configure_window(self.window, &self.place_of(self.root)?)?;
        } else if let Some(place) = self.before.take() {
            server.configure_window(self.window, &place)?;
        }
        Ok(server.flush()?)
    }

    fn atom(&self, name: &str) -> Result<u32> {
        Ok(self
            .server
            .intern_atom(false, name.as_bytes())?
            .reply()?
            .atom)
    }

    fn place_of(&self, window: u32) -> Result<ConfigureWindowAux> {
        let place = self.server.get_geometry(window)?.reply()?;
        let corner = ConfigureWindowAux::new()
            .x(i32::from(place.x))
            .y(i32::from(place.y));
        Ok(corner
            .width(u32::from(place.width))
            .height(u32::from(place.height)))
    }
}
