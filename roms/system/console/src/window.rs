//! A window: a rectangle of the screen, with a border, colours and a place for the next character.

use qdos_base::{Error, Result, record};
use ql_hardware::{font as cell, screen};

use crate::area::Area;
use crate::font;
use crate::mode::{is_mode_8, whole_pixels};

unsafe extern "C" {
    pub safe fn area_fill(window: u32, area: &Area, pattern: u32);
    safe fn area_invert(window: u32, area: &Area, pattern: u32);
    safe fn area_scroll(window: u32, area: &Area, distance: i32);
    safe fn colour_pattern(colour: u32) -> u32;
    safe fn cursor_toggle(window: u32);
    safe fn text_print(window: u32, text: u32, count: u32);
    safe fn text_new_line(window: u32);
}

record! {
    /// A channel block, with QDOS's names less `SD_`. `window.inc` has the same.
    pub struct Window: At {
        /// The place and size of what the border leaves.
        xmin: i16 = 0x18,
        ymin: i16 = 0x1A,
        xsize: i16 = 0x1C,
        ysize: i16 = 0x1E,
        borwd: i16 = 0x20,
        xpos: i16 = 0x22,
        ypos: i16 = 0x24,
        xinc: i16 = 0x26,
        yinc: i16 = 0x28,
        first_font: u32 = 0x2A,
        second_font: u32 = 0x2E,
        scrb: u32 = 0x32,
        /// Paper, strip and ink, each as a word of screen for even lines and one for odd.
        pmask: u32 = 0x36,
        smask: u32 = 0x3A,
        imask: u32 = 0x3E,
        cattr: u8 = 0x42,
        /// 0 for no cursor, positive while it shows, and negative while it is hidden.
        curf: i8 = 0x43,
        pcolr: u8 = 0x44,
        scolr: u8 = 0x45,
        icolr: u8 = 0x46,
        bcolr: u8 = 0x47,
        /// Not zero while a new line is pending.
        nlsta: i8 = 0x48,
        fmod: u8 = 0x49,
        fbuf: u32 = 0x5C,
        linel: u16 = 0x64,
        /// Not QDOS's: how far the line that is being edited begins from a whole column.
        indent: i16 = 0x66,
    }
}

/// The bits of `cattr`.
pub mod attribute {
    pub const UNDERLINED: u8 = 0x01;
    pub const FLASHING: u8 = 0x02;
    pub const TRANSPARENT: u8 = 0x04;
    pub const INVERTING: u8 = 0x08;
    pub const TALL: u8 = 0x10;
    /// Eight pixels to a character, and not six.
    pub const SPACED: u8 = 0x20;
    pub const WIDE: u8 = 0x40;
    /// The next text is cut off at the window's edges.
    pub const UNCONFINED: u8 = 0x80;
}

/// As a border's colour, one that is not drawn.
const NO_COLOUR: u8 = 0x80;
const GREEN: u8 = 4;
const CURSOR_HIDDEN: i8 = -1;

/// The parts of a window, in the order of the calls that clear, scroll and pan them.
pub mod part {
    pub const WHOLE: u8 = 0;
    pub const TOP: u8 = 1;
    pub const BOTTOM: u8 = 2;
    pub const LINE: u8 = 3;
}

impl Window {
    /// Sets up a block of zeros.
    pub fn open(self, outline: Area) -> Result {
        self.scrb().set(screen::FIRST as u32);
        self.linel().set(screen::LINE_BYTES as u16);
        self.icolr().set(GREEN);
        self.set_fonts(0, 0);
        self.adopt_mode();
        self.define(outline, 0, 0)
    }

    fn adopt_mode(self) {
        self.pmask().set(colour_pattern(self.pcolr().get().into()));
        self.smask().set(colour_pattern(self.scolr().get().into()));
        self.imask().set(colour_pattern(self.icolr().get().into()));
        self.cattr().set(0);
        self.set_steps(0, false);
    }

    /// What a change of mode does to every window, once the screen is black.
    pub fn reset(self) {
        self.adopt_mode();
        self.draw_border();
        self.clear(part::WHOLE);
        if self.has_cursor() {
            self.enable_cursor();
            self.toggle_cursor();
        }
    }

    pub fn area(self) -> Area {
        Area {
            x: self.xmin().get(),
            y: self.ymin().get(),
            width: self.xsize().get(),
            height: self.ysize().get(),
        }
    }

    fn outline(self) -> Area {
        self.area().inside(-self.borwd().get())
    }

    pub fn define(self, outline: Area, border_colour: u8, border_width: i16) -> Result {
        let even = Area {
            x: outline.x & !1,
            width: outline.width & !1,
            ..outline
        };
        self.frame(even, border_colour, border_width)?;
        self.home();
        Ok(())
    }

    pub fn set_border(self, colour: u8, width: i16) -> Result {
        let old_width = self.borwd().get();
        self.frame(self.outline(), colour, width)?;
        if width != old_width {
            self.home();
        }
        Ok(())
    }

    fn frame(self, outline: Area, colour: u8, width: i16) -> Result {
        if !outline.is_on_screen() || !(0..Area::SCREEN.height).contains(&width) {
            return Err(Error::OUT_OF_RANGE);
        }
        let inside = outline.inside(width);
        if !inside.is_on_screen() {
            return Err(Error::OUT_OF_RANGE);
        }
        self.xmin().set(inside.x);
        self.ymin().set(inside.y);
        self.xsize().set(inside.width);
        self.ysize().set(inside.height);
        self.borwd().set(width);
        self.bcolr().set(colour);
        self.draw_border();
        Ok(())
    }

    fn draw_border(self) {
        let (width, colour) = (self.borwd().get(), self.bcolr().get());
        if colour != NO_COLOUR && width > 0 {
            let (outline, pattern) = (self.outline(), colour_pattern(colour.into()));
            let paint = |side| area_fill(self.0, &side, pattern);
            paint(outline.lines(0, width));
            paint(outline.lines(outline.height - width, outline.height));
            paint(outline.columns(0, 2 * width));
            paint(outline.columns(outline.width - 2 * width, outline.width));
        }
    }

    fn home(self) {
        self.place(0, 0);
        self.set_attribute(attribute::UNCONFINED, false);
    }

    pub fn place(self, x: i16, y: i16) {
        self.xpos().set(x);
        self.ypos().set(y);
        self.nlsta().set(0);
    }

    pub fn has_attribute(self, bits: u8) -> bool {
        self.cattr().get() & bits != 0
    }

    pub fn set_attribute(self, bits: u8, is_on: bool) {
        self.cattr()
            .update(|all| if is_on { all | bits } else { all & !bits });
    }

    /// An address of 0 means the built-in font.
    pub fn set_fonts(self, first: u32, second: u32) {
        self.first_font()
            .set(if first == 0 { font::low() } else { first });
        self.second_font()
            .set(if second == 0 { font::high() } else { second });
    }

    /// Bit 0 of the width spaces characters out, and bit 1 doubles them, as mode 8 always does.
    fn set_steps(self, width: u8, is_tall: bool) {
        let (is_spaced, is_wide) = (width & 1 != 0, width & 2 != 0 || is_mode_8());
        self.set_attribute(attribute::SPACED, is_spaced);
        self.set_attribute(attribute::WIDE, is_wide);
        self.set_attribute(attribute::TALL, is_tall);
        let pixels = if is_spaced { 8 } else { cell::WIDTH as i16 };
        self.xinc().set(pixels << u8::from(is_wide));
        self.yinc().set((cell::HEIGHT as i16) << u8::from(is_tall));
    }

    /// Makes room for the next character, if it has become too large for its place.
    pub fn set_size(self, width: u8, is_tall: bool) {
        self.finish_line();
        self.set_steps(width, is_tall);
        if self.has_attribute(attribute::UNCONFINED) {
            return;
        }
        let (x, y) = (self.xpos().get(), self.ypos().get());
        // As on Sinclair's ROMs, it scrolls by a small character's height if that is enough.
        let excess = match y + self.yinc().get() - self.ysize().get() {
            ..=0 => 0,
            excess => excess.max(cell::HEIGHT as i16).min(y),
        };
        if excess > 0 {
            self.scroll(part::WHOLE, -excess);
            self.ypos().set(y - excess);
        }
        if x > 0 && x + self.xinc().get() > self.xsize().get() {
            text_new_line(self.0);
        }
    }

    /// Carries out a pending new line.
    pub fn finish_line(self) {
        if self.nlsta().get() != 0 {
            text_new_line(self.0);
        }
    }

    pub fn print(self, text: u32, count: u16) {
        text_print(self.0, text, count.into());
    }

    pub fn has_cursor(self) -> bool {
        self.curf().get() != 0
    }

    /// It is shown when the call ends.
    pub fn enable_cursor(self) {
        self.curf().set(CURSOR_HIDDEN);
        self.finish_line();
    }

    pub fn toggle_cursor(self) {
        cursor_toggle(self.0);
    }

    /// Takes the cursor off the screen, between calls.
    pub fn remove_cursor(self) {
        if self.curf().get() > 0 {
            self.toggle_cursor();
        }
        self.curf().set(0);
    }

    /// One of `part`, or after those the cursor's line from the cursor on.
    pub fn part(self, part: u8) -> Area {
        let (area, top) = (self.area(), self.ypos().get());
        let bottom = top.saturating_add(self.yinc().get());
        match part {
            part::WHOLE => area,
            part::TOP => area.lines(0, top),
            part::BOTTOM => area.lines(bottom, area.height),
            part::LINE => area.lines(top, bottom),
            _ => (area.lines(top, bottom)).columns(self.xpos().get(), area.width),
        }
    }

    pub fn clear(self, part: u8) {
        area_fill(self.0, &self.part(part), self.pmask().get());
        if part == part::WHOLE {
            self.home();
        }
    }

    /// Moves the picture down, or up if the distance is negative.
    pub fn scroll(self, part: u8, distance: i16) {
        area_scroll(self.0, &self.part(part), distance.into());
    }

    /// Paints as much of a block as lies in the window.
    pub fn fill(self, block: Area, colour: u8) {
        let x = whole_pixels(block.x);
        let area = (self.area())
            .columns(x, x.saturating_add(whole_pixels(block.width)))
            .lines(block.y, block.y.saturating_add(block.height));
        let pattern = colour_pattern(colour.into());
        if self.has_attribute(attribute::INVERTING) {
            area_invert(self.0, &area, pattern);
        } else {
            area_fill(self.0, &area, pattern);
        }
    }
}
