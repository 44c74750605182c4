//! What minifb cannot do, asked of each system itself.

use minifb::{MouseButton, MouseMode, Window};

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "x11.rs")]
mod system;

pub use system::Native;

#[derive(Clone, Copy)]
pub struct Mouse {
    /// It has none while it is outside the window.
    pub place: Option<(f32, f32)>,
    pub buttons: [bool; 2],
    /// Notches towards the user.
    pub wheel: i32,
}

impl Mouse {
    /// As minifb now has it.
    fn of(window: &Window) -> Self {
        let turned = window.get_scroll_wheel().filter(|it| it.1 != 0.0);
        Self {
            place: window.get_mouse_pos(MouseMode::Discard),
            buttons: [MouseButton::Left, MouseButton::Right].map(|it| window.get_mouse_down(it)),
            wheel: turned.map_or(0, |it| -it.1.signum() as i32),
        }
    }
}
