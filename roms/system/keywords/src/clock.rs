//! The clock and dates.

use qdos_base::Result;
use qdos_float::date;

use crate::call::Call;
use crate::system::{self, MT_ACLCK, MT_SCLCK};

/// No arguments mean now, one is the clock's reading, and five or six are a date and a time.
fn time(call: &mut Call) -> Result<u32> {
    match call.remaining() {
        0 => Ok(system::now()),
        1 => call.long(),
        _ => {
            let mut parts = [0; 6];
            for part in &mut parts[..5] {
                *part = call.long()?;
            }
            parts[5] = call.last_int_or(0)? as u32;
            Ok(date::time_of(parts))
        }
    }
}

pub fn sdate(call: &mut Call) -> Result {
    system::manage(MT_SCLCK, time(call)?, 0, 0).map(drop)
}

pub fn adate(call: &mut Call) -> Result {
    system::manage(MT_ACLCK, call.last_long()?, 0, 0).map(drop)
}

pub fn date(call: &mut Call) -> Result {
    let time = time(call)?;
    call.give_long(time)
}

pub fn date_text(call: &mut Call) -> Result {
    let time = time(call)?;
    call.give_text(date::format(time).as_bytes())
}

pub fn day(call: &mut Call) -> Result {
    let time = time(call)?;
    call.give_text(date::day_name(time))
}
