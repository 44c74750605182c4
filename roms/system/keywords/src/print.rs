//! PRINT, and the layout that INPUT shares with it.

use qdos_base::Result;
use qdos_base::keys::IO_SSTRG;
use qdos_float::text;

use crate::call::{Argument, Call, Separator, Value};
use crate::channel::{Channel, Columns};
use crate::slot::{self, Slot};

const TAB_WIDTH: u16 = 8;

pub struct Printer {
    /// Its slot may move.
    number: i16,
    pub channel: Channel,
    /// The last separator was `!`, whose effect depends on the next item.
    owes_space: bool,
}

impl Printer {
    /// Takes the channel, if one is given.
    #[inline(always)]
    pub fn new(call: &mut Call) -> Result<Self> {
        let number = slot::number(call)?.unwrap_or(1);
        Ok(Self {
            number,
            channel: Slot::open(number)?.channel(),
            owes_space: false,
        })
    }

    fn slot(&self) -> Slot {
        Slot::numbered(self.number)
    }

    /// A window knows its own. SuperBASIC counts for other channels.
    fn columns(&self) -> Columns {
        self.channel.columns().unwrap_or_else(|| Columns {
            width: self.slot().width().get(),
            cursor: self.slot().column().get(),
        })
    }

    fn advance(&self, count: u16) {
        self.slot()
            .column()
            .update(|column| column.wrapping_add(count));
    }

    pub fn new_line(&self) -> Result {
        self.slot().column().set(0);
        self.channel.send_byte(b'\n')
    }

    fn spaces(&self, count: u16) -> Result {
        self.advance(count);
        self.channel.send_spaces(count)
    }

    /// Gets ready for an item of that length.
    #[inline]
    pub fn make_way(&mut self, length: u16) -> Result {
        if core::mem::take(&mut self.owes_space) {
            match self.columns() {
                Columns { cursor: 0, .. } => {}
                Columns { cursor, width } if cursor.saturating_add(length) < width => {
                    self.spaces(1)?
                }
                _ => self.new_line()?,
            }
        }
        self.advance(length);
        Ok(())
    }

    fn text(&mut self, codes: &[u8]) -> Result {
        self.make_way(codes.len() as u16)?;
        self.channel.send(codes)
    }

    fn value(&mut self, value: Value) -> Result {
        match value {
            Value::Integer(value) => self.text(text::format_int(value.into()).as_bytes()),
            Value::Float(value) => self.text(text::format(value).as_bytes()),
            Value::String(string) => {
                self.make_way(string.length as u16)?;
                self.channel
                    .call_relative(IO_SSTRG, string.start, string.length)
            }
        }
    }

    /// Prints an argument without the separator after it.
    #[inline(always)]
    pub fn item(&mut self, argument: Argument) -> Result {
        if let Some(value) = argument.plain_value() {
            return self.value(value);
        }
        if argument.is_omitted() {
            return self.make_way(0);
        }
        if argument.is_unset() {
            return self.text(b"*");
        }
        let mut is_first = true;
        argument.for_each_value(&mut |value| {
            if !core::mem::take(&mut is_first) {
                self.separate(argument.separator())?;
            }
            self.value(value)
        })
    }

    fn separate(&mut self, separator: Separator) -> Result {
        match separator {
            Separator::None | Separator::Backslash => return self.new_line(),
            Separator::Comma => {
                let Columns { width, cursor } = self.columns();
                let gap = TAB_WIDTH - cursor % TAB_WIDTH;
                return if cursor.saturating_add(gap + TAB_WIDTH) > width {
                    self.new_line()
                } else {
                    self.spaces(gap)
                };
            }
            Separator::Exclamation => self.owes_space = true,
            Separator::Semicolon | Separator::To => {}
        }
        Ok(())
    }

    /// Obeys the separator after the argument last taken. TO takes another for its column.
    #[inline(always)]
    pub fn follow(&mut self, call: &mut Call) -> Result {
        match call.separator {
            Separator::Semicolon => Ok(()),
            Separator::To => self.tab(call),
            separator => self.separate(separator),
        }
    }

    fn tab(&self, call: &mut Call) -> Result {
        let column = call.int()?.max(0) as u16;
        let Columns { width, cursor } = self.columns();
        if column > width {
            self.new_line()
        } else {
            self.spaces(column.saturating_sub(cursor).max(1))
        }
    }
}

pub fn print(call: &mut Call) -> Result {
    let mut printer = Printer::new(call)?;
    if call.is_empty() {
        return printer.new_line();
    }
    while !call.is_empty() {
        printer.item(call.take()?)?;
        printer.follow(call)?;
    }
    Ok(())
}

pub fn width(call: &mut Call) -> Result {
    let slot = Slot::take(call, 1)?;
    let [width] = call.last_ints()?;
    slot.width().set(width as u16);
    Ok(())
}
