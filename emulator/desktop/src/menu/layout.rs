//! Where the parts of a page go, and the drawing of them.

use qleap_machine::Colour;

use super::page::{Item, Page, Style};
use crate::canvas::{Canvas, Panel};

/// The items that a strip shows at once.
const STRIP_ROWS: usize = 4;
/// Details begin here, unless a label is longer.
const DETAIL_COLUMN: usize = 38;
const KEY_COLUMNS: usize = 3;

pub struct Layout {
    pub panel: Panel,
    /// The row of the first item that is shown.
    pub first_row: usize,
    /// How many are.
    pub rows: usize,
}

impl Layout {
    /// A title, any text, the items and a hint, with a blank row between each and the next.
    pub fn of(page: &Page) -> Self {
        let gap = usize::from(page.style != Style::Strip);
        let has_both = !page.text.is_empty() && !page.items.is_empty();
        let first_row = 1 + gap + page.text.len() + usize::from(has_both);
        let rows = page.items.len().min(match page.style {
            Style::Strip => STRIP_ROWS,
            _ => Panel::MOST_LINES - first_row - gap - 1,
        });
        let lines = first_row + rows + gap + 1;
        let panel = match page.style {
            Style::Plain => Panel::at_top(lines),
            Style::Strip | Style::Alert => Panel::at_foot(lines),
        };
        Self {
            panel,
            first_row,
            rows,
        }
    }

    pub fn hint_row(&self) -> usize {
        self.panel.lines - 1
    }
}

/// `top` is the first item to show.
pub fn draw(page: &Page, top: usize, canvas: &mut Canvas) {
    let layout = Layout::of(page);
    let (panel, count) = (layout.panel, page.items.len());
    canvas.frame(panel);
    canvas.bar(panel, 0, Colour::Red);
    canvas.text(
        panel.place(0, 0),
        &tail(&page.title, Panel::COLUMNS),
        Colour::White,
    );
    for (row, line) in (2..).zip(&page.text) {
        canvas.text(panel.place(0, row), line, Colour::White);
    }
    let has_keys = page.items.iter().any(|it| it.key.is_some());
    let shown = page.items.iter().enumerate().skip(top).take(layout.rows);
    for (row, (index, item)) in (layout.first_row..).zip(shown) {
        let indent = usize::from(has_keys) * KEY_COLUMNS;
        draw_item(item, (indent, row), index == page.cursor, panel, canvas);
    }
    let hint = match page.style {
        Style::Alert => "Esc, or any typing, goes back to the QL",
        _ if count == 0 => "Esc goes back",
        _ if has_keys => {
            "Esc goes back. Choose with ↑ ↓ and Enter, the mouse, or the key on the left"
        }
        _ => "Esc goes back. Choose with ↑ ↓ and Enter, or the mouse. Type to find",
    };
    canvas.text(panel.place(0, layout.hint_row()), hint, Colour::Green);
    if count > layout.rows {
        let place = format!("{}/{count}", page.cursor + 1);
        let column = Panel::COLUMNS - place.len();
        canvas.text(
            panel.place(column, layout.hint_row()),
            &place,
            Colour::White,
        );
    }
}

fn draw_item(
    item: &Item,
    (indent, row): (usize, usize),
    is_lit: bool,
    panel: Panel,
    canvas: &mut Canvas,
) {
    let [ink, faint] = match is_lit {
        true => [Colour::Black; 2],
        false => [Colour::White, Colour::Green],
    };
    if is_lit {
        canvas.bar(panel, row, Colour::Green);
    }
    let key = String::from_iter(item.key).to_uppercase();
    let label = tail(&item.label, Panel::COLUMNS - indent);
    let column = DETAIL_COLUMN.max(indent + label.chars().count() + 2);
    let detail = tail(&item.detail, Panel::COLUMNS.saturating_sub(column));
    canvas.text(panel.place(0, row), &key, faint);
    canvas.text(panel.place(indent, row), &label, ink);
    canvas.text(panel.place(column, row), &detail, faint);
}

/// The end of a path says most, so text that is too long loses its middle.
fn tail(text: &str, room: usize) -> String {
    const DOTS: &str = "...";
    let length = text.chars().count();
    if length <= room {
        return text.into();
    }
    let Some(kept) = room.checked_sub(DOTS.len()) else {
        return String::new();
    };
    let (start, end) = (
        text.chars().take(kept / 3),
        text.chars().skip(length - (kept - kept / 3)),
    );
    start.chain(DOTS.chars()).chain(end).collect()
}
