//! QDOS's error codes.

/// An error code, which is negative. With bit 31 set it may also be the address of a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error(core::num::NonZeroI32);

/// With nothing else in it, this is held in one register, as QDOS holds it in D0.
pub type Result<T = ()> = core::result::Result<T, Error>;

impl Error {
    pub const NOT_COMPLETE: Self = Self::new(-1);
    pub const INVALID_JOB: Self = Self::new(-2);
    pub const OUT_OF_MEMORY: Self = Self::new(-3);
    pub const OUT_OF_RANGE: Self = Self::new(-4);
    pub const BUFFER_FULL: Self = Self::new(-5);
    pub const NOT_OPEN: Self = Self::new(-6);
    pub const NOT_FOUND: Self = Self::new(-7);
    pub const EXISTS: Self = Self::new(-8);
    pub const IN_USE: Self = Self::new(-9);
    pub const END_OF_FILE: Self = Self::new(-10);
    pub const DRIVE_FULL: Self = Self::new(-11);
    pub const BAD_NAME: Self = Self::new(-12);
    pub const TRANSMISSION: Self = Self::new(-13);
    pub const FORMAT_FAILED: Self = Self::new(-14);
    pub const BAD_PARAMETER: Self = Self::new(-15);
    pub const BAD_MEDIUM: Self = Self::new(-16);
    pub const BAD_EXPRESSION: Self = Self::new(-17);
    pub const OVERFLOW: Self = Self::new(-18);
    pub const NOT_IMPLEMENTED: Self = Self::new(-19);
    pub const READ_ONLY: Self = Self::new(-20);
    pub const BAD_LINE: Self = Self::new(-21);

    const fn new(code: i32) -> Self {
        Self(core::num::NonZeroI32::new(code).unwrap())
    }

    pub fn code(self) -> i32 {
        self.0.get()
    }

    /// What a call has left in D0.
    pub fn check(d0: u32) -> Result {
        core::num::NonZeroI32::new(d0 as i32).map_or(Ok(()), |code| Err(Self(code)))
    }

    /// What a call is to leave in D0.
    pub fn d0(outcome: Result) -> u32 {
        outcome.map_or_else(|error| error.code() as u32, |()| 0)
    }
}
