//! Win32. None of this has been run.

use minifb::Window;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, SW_MAXIMIZE, SW_RESTORE, SetWindowLongW, ShowWindow, WS_OVERLAPPEDWINDOW, WS_POPUP,
    WS_VISIBLE,
};

use super::Mouse;

pub struct Native(HWND);

impl Native {
    pub fn of(window: &Window) -> Self {
        Self(window.get_window_handle())
    }

    pub fn has_focus(&self, window: &Window) -> bool {
        window.is_active()
    }

    pub fn mouse(&mut self, window: &Window) -> Vec<Mouse> {
        vec![Mouse::of(window)]
    }

    /// A maximised window with no border covers its whole monitor.
    #[allow(unsafe_code, reason = "minifb cannot restyle or maximise a window")]
    pub fn set_full_screen(&mut self, is_wanted: bool) {
        let style = WS_VISIBLE
            | if is_wanted {
                WS_POPUP
            } else {
                WS_OVERLAPPEDWINDOW
            };
        // SAFETY: the handle is that of this thread's open window, and neither call takes a pointer.
        unsafe {
            SetWindowLongW(self.0, GWL_STYLE, style.cast_signed());
            ShowWindow(self.0, SW_RESTORE);
            if is_wanted {
                ShowWindow(self.0, SW_MAXIMIZE);
            }
        }
    }
}
