//! What the window shows: the picture, the status line with the drive lights, and notices.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use qleap_machine::{Colour, DiskTraffic, Drive, Machine, Picture};

use crate::canvas::{Canvas, Panel, wrap};
use crate::menu::Menu;

const TIME_TO_NOTICE: Duration = Duration::from_secs(2);
const TIME_TO_READ_A_LINE: Duration = Duration::from_secs(3);
const NOTICE_LINES: usize = 8;
/// The width of a drive's number and light.
const LIGHT_PITCH: usize = 28;

#[derive(Default)]
pub struct View {
    /// The lines of notices, and when each goes.
    lines: VecDeque<(String, Instant)>,
}

impl View {
    pub fn show_notice(&mut self, notice: &str, now: Instant) {
        let mut lines = wrap(notice);
        lines.truncate(NOTICE_LINES);
        let until = now + TIME_TO_NOTICE + TIME_TO_READ_A_LINE * lines.len() as u32;
        (self.lines).extend(lines.into_iter().map(|line| (line, until)));
    }

    pub fn clear_notices(&mut self) {
        self.lines.clear();
    }

    pub fn compose(
        &mut self,
        machine: &Machine,
        status: &str,
        menu: Option<&Menu>,
        now: Instant,
    ) -> Canvas {
        let backdrop = menu.and_then(Menu::backdrop).cloned();
        let mut canvas = Canvas::new(&backdrop.unwrap_or_else(|| machine.picture()));
        canvas.text((2, Canvas::STATUS_TOP), status, Colour::Green);
        draw_lights(&mut canvas, machine);

        self.lines.retain(|&(_, until)| now < until);
        (self.lines).drain(..self.lines.len().saturating_sub(NOTICE_LINES));
        if let Some(menu) = menu {
            menu.draw(&mut canvas);
        } else if !self.lines.is_empty() {
            let panel = Panel::at_foot(self.lines.len());
            canvas.frame(panel);
            for (row, (line, _)) in self.lines.iter().enumerate() {
                canvas.text(panel.place(0, row), line, Colour::White);
            }
        }
        canvas
    }
}

/// The QL's own two drives, and any other that is running.
fn draw_lights(canvas: &mut Canvas, machine: &Machine) {
    let is_lit = |drive| {
        machine.is_running(drive)
            || machine.disk(drive).is_some() && machine.disk_traffic() != DiskTraffic::None
    };
    let is_shown = |&(number, drive): &(u8, Drive)| number <= 2 || is_lit(drive);
    let shown: Vec<_> = (1..).zip(Drive::microdrives()).filter(is_shown).collect();
    let places = (1..).map(|place| Picture::WIDTH - place * LIGHT_PITCH);
    for (x, &(number, drive)) in places.zip(shown.iter().rev()) {
        let top = Canvas::STATUS_TOP;
        canvas.text((x, top), &number.to_string(), Colour::Green);
        canvas.fill((x + 8, top + 2), (14, 5), Colour::Red);
        if !is_lit(drive) {
            canvas.fill((x + 9, top + 3), (12, 3), Colour::Black);
        }
    }
}
