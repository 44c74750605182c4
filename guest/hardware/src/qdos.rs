//! What every QDOS keeps in the same place.

/// The system variables, as offsets from [`BASE`](sv::BASE), under their QDOS names less `SV_`.
/// They are longs unless it says otherwise.
pub mod sv {
    /// Where they begin, in the second screen.
    pub const BASE: u32 = 0x2_8000;
    /// A word that holds [`IDENTITY`].
    pub const IDENT: u32 = 0x00;
    /// The value of [`IDENT`].
    pub const IDENTITY: u16 = 0xD254;
    /// The start of the common heap, the lowest of memory's areas.
    pub const CHEAP: u32 = 0x04;
    /// The start of free memory, which serves as the cache of files.
    pub const FREE: u32 = 0x0C;
    /// The start of SuperBASIC's area.
    pub const BASIC: u32 = 0x10;
    /// The start of the other jobs' area.
    pub const TRNSP: u32 = 0x14;
    /// The start of resident code.
    pub const RESPR: u32 = 0x1C;
    /// The end of RAM.
    pub const RAMT: u32 = 0x20;
    /// The current keyboard queue. The keyboard is left alone while this is 0.
    pub const KEYQ: u32 = 0x4C;
    /// The start of the cache's table.
    pub const BTBAS: u32 = 0x58;
    /// Its end.
    pub const BTTOP: u32 = 0x5C;
    /// The start of the table of jobs.
    pub const JBBAS: u32 = 0x68;
    /// A byte that copies the ZX8302's transmit control.
    pub const TMODE: u32 = 0xA0;
    /// The addresses of up to 16 blocks, one for each drive that has been used.
    pub const FSDEF: u32 = 0x100;
}

/// The fields of a job's header.
pub mod jb {
    /// A word that is zero while the job can run.
    pub const STAT: u32 = 0x14;
}

/// The fields of a queue, which are addresses.
pub mod queue {
    /// Its end.
    pub const END: u32 = 0x04;
    /// Where the next byte goes.
    pub const NEXT_IN: u32 = 0x08;
    /// Where the next byte comes from.
    pub const NEXT_OUT: u32 = 0x0C;
    /// The bytes themselves begin here.
    pub const BYTES: u32 = 0x10;
}
