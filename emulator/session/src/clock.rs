//! Times as the QL's clock counts them.

use std::fmt::{self, Display};
use std::str::FromStr;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};

const SECONDS_FROM_1961_TO_1970: i64 = 283_996_800;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock(u32);

#[derive(Debug, thiserror::Error)]
pub enum ClockError {
    #[error("write a time as 1984-01-12 or 1984-01-12T09:30:00")]
    Form,
    #[error("a QL's clock runs from 1961-01-01 to 2097-02-06")]
    Range,
}

impl Clock {
    /// Midnight on 12 January 1984.
    pub const LAUNCH_DAY: Self = Self(726_710_400);

    pub fn seconds_since_1961(self) -> u32 {
        self.0
    }

    pub fn at(time: NaiveDateTime) -> Option<Self> {
        let seconds = time.and_utc().timestamp() + SECONDS_FROM_1961_TO_1970;
        seconds.try_into().ok().map(Self)
    }
}

impl FromStr for Clock {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Self, ClockError> {
        let (date, time) = text.split_once(['T', 't', ' ']).unwrap_or((text, "0:0"));
        let (date, time) = (date.parse::<NaiveDate>(), time.parse::<NaiveTime>());
        let (date, time) = (date.ok().zip(time.ok())).ok_or(ClockError::Form)?;
        Self::at(date.and_time(time)).ok_or(ClockError::Range)
    }
}

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = i64::from(self.0) - SECONDS_FROM_1961_TO_1970;
        let time = DateTime::from_timestamp(seconds, 0).expect("a QL's dates are in range");
        write!(f, "{}T{}", time.date_naive(), time.time())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_they_are_written() {
        for clock in [Clock(0), Clock::LAUNCH_DAY, Clock(u32::MAX)] {
            assert_eq!(clock.to_string().parse::<Clock>().unwrap(), clock);
        }
        assert_eq!("1984-01-12".parse::<Clock>().unwrap(), Clock::LAUNCH_DAY);
        assert_eq!("1961-01-01 00:02".parse::<Clock>().unwrap(), Clock(120));
        for wrong in ["1960-12-31", "2098-01-01", "12/01/1984", "1984-02-30"] {
            assert!(wrong.parse::<Clock>().is_err(), "{wrong}");
        }
    }
}
