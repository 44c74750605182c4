//! AppKit. None of this has been run.

use minifb::Window;
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::{NSApplication, NSWindowStyleMask};

use super::Mouse;

pub struct Native(Retained<NSApplication>);

impl Native {
    pub fn of(_: &Window) -> Self {
        let thread = MainThreadMarker::new().expect("the window has the main thread");
        Self(NSApplication::sharedApplication(thread))
    }

    /// minifb's own answer is the same whether the window gains the focus or loses it.
    pub fn has_focus(&self, _: &Window) -> bool {
        self.0.isActive()
    }

    pub fn mouse(&mut self, window: &Window) -> Vec<Mouse> {
        vec![Mouse::of(window)]
    }

    pub fn set_full_screen(&mut self, is_wanted: bool) {
        if let Some(window) = self.0.windows().iter().find(|it| it.canBecomeMainWindow())
            && window.styleMask().contains(NSWindowStyleMask::FullScreen) != is_wanted
        {
            window.toggleFullScreen(None);
        }
    }
}
