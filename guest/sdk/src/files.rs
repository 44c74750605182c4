//! Whole files, by way of QDOS, on the medium that the program came from.

use core::ptr;

use ql_hardware::qdos::sv;

use crate::global::Global;
use crate::second_screen;
use crate::takeover::{self, Routine, ql_await_drives, ql_trap_2, ql_trap_3, ql_with_qdos};

// QDOS's calls, the keys of IO.OPEN, and its errors.
const IO_OPEN: usize = 1;
const IO_CLOSE: usize = 2;
const IO_DELET: usize = 4;
const IO_FBYTE: usize = 1;
const IO_FSTRG: usize = 3;
const IO_SSTRG: usize = 7;
const SHARED: usize = 1;
const NEW: usize = 2;
const END_OF_FILE: FileError = FileError::Other(-10);
const THIS_JOB: usize = usize::MAX;
const FOR_EVER: usize = usize::MAX;

/// A count of bytes is a signed word.
const MOST_AT_ONCE: usize = 0x4000;
const LONGEST_NAME: usize = 36;
const MOST_DRIVES: u32 = 16;
/// In a drive's block, the addresses of its driver and its number; and in that driver, its name.
const FS_DRIVR: usize = 0x10;
const FS_DRIVN: usize = 0x14;
const DRIVER_NAME: usize = 0x24;

unsafe extern "C" {
    /// The job's header, which has its name after 8 bytes.
    safe static _start: u8;
}

/// Such as `mdv1`, once it is known.
static DRIVE: Global<Option<[u8; 4]>> = Global::new(None);

/// Why a file could not be loaded or saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// There is no such file, or no medium.
    NotFound,
    /// The file is longer than the buffer.
    TooLong,
    /// The medium has no more room.
    Full,
    /// The medium is write-protected.
    ReadOnly,
    /// A name is 1 to 36 characters of ASCII.
    BadName,
    /// Another of QDOS's errors, by its number.
    Other(i32),
}

/// The files on the medium that the program came from. [`Ql::files`](crate::Ql::files) gives one.
///
/// Letter case does not matter in a name, and `.` and `/` become `_`, as they do in the names of a
/// project's `files`.
pub struct Files(());

/// A string as QDOS has them.
#[repr(C)]
struct Name(u16, [u8; 5 + LONGEST_NAME]);

/// Does some work with files, and waits for the drives to stop.
///
/// # Safety
/// QDOS has its variables and its free memory.
pub(crate) unsafe fn with<T>(work: impl FnOnce(&mut Files) -> T) -> T {
    let queue = (takeover::variables() + sv::KEYQ as usize) as *mut usize;
    // SAFETY: with no queue, QDOS leaves the keys to us.
    unsafe {
        let own = queue.replace(0);
        let result = work(&mut Files(()));
        ql_with_qdos(ql_await_drives, ptr::null_mut());
        queue.write(own);
        result
    }
}

/// Takes D0 to D3, A0 and A1. Gives A0 or the error, and D1.
#[inline(never)]
fn trap(routine: Routine, mut registers: [usize; 6]) -> (Result<usize, FileError>, u16) {
    // SAFETY: there is a `Files`, so QDOS can run, and callers give it only their own memory.
    unsafe { ql_with_qdos(routine, registers.as_mut_ptr()) };
    let outcome = match registers[0] as i32 {
        0 => Ok(registers[4]),
        -7 => Err(FileError::NotFound),
        -11 => Err(FileError::Full),
        -20 => Err(FileError::ReadOnly),
        other => Err(FileError::Other(other)),
    };
    (outcome, registers[1] as u16)
}

/// IO.OPEN, which gives a channel, or IO.DELET.
#[inline(never)]
fn by_name(call: usize, key: usize, drive: [u8; 4], name: &[u8]) -> Result<usize, FileError> {
    if !(1..=LONGEST_NAME).contains(&name.len()) || name.iter().any(|it| !it.is_ascii()) {
        return Err(FileError::BadName);
    }
    let mut whole = Name(5 + name.len() as u16, [b'_'; _]);
    whole.1[..4].copy_from_slice(&drive);
    for (to, &code) in whole.1[5..]
        .iter_mut()
        .zip(name)
        .filter(|(_, it)| !matches!(it, b'.' | b'/'))
    {
        *to = code;
    }
    trap(
        ql_trap_2,
        [
            call,
            THIS_JOB,
            0,
            key,
            (&raw const whole).expose_provenance(),
            0,
        ],
    )
    .0
}

fn close(channel: usize) -> Result<usize, FileError> {
    trap(ql_trap_2, [IO_CLOSE, 0, 0, 0, channel, 0]).0
}

/// IO.FSTRG or IO.SSTRG. Gives the count of bytes moved, also with an error.
#[inline(never)]
fn transfer(
    call: usize,
    channel: usize,
    start: usize,
    length: usize,
) -> (Result<usize, FileError>, usize) {
    let (mut outcome, mut done) = (Ok(0), 0);
    while outcome.is_ok() && done < length {
        let count = MOST_AT_ONCE.min(length - done);
        let moved;
        (outcome, moved) = trap(ql_trap_3, [call, 0, count, FOR_EVER, channel, start + done]);
        done += if outcome.is_ok() {
            count
        } else {
            count.min(moved.into())
        };
    }
    (outcome, done)
}

/// Of the drives that have been used, the latest that has the program's own file.
#[inline(never)]
fn drive() -> [u8; 4] {
    // SAFETY: these are QDOS's own structures, and the header that the toolchain wrote.
    let (drive_of, program) = unsafe {
        let drive_of = |block: usize| {
            let name = *((block + FS_DRIVR) as *const usize) + DRIVER_NAME;
            let [a, b, c] = *((name + 2) as *const [u8; 3]);
            [a, b, c, b'0' + *((block + FS_DRIVN) as *const u8)]
        };
        let name = (&raw const _start).addr() + 8;
        (
            drive_of,
            core::slice::from_raw_parts((name + 2) as *const u8, (*(name as *const u16)).into()),
        )
    };
    let blocks = (0..MOST_DRIVES)
        .rev()
        .map(|it| second_screen::variable(sv::FSDEF + 4 * it));
    let used = blocks.filter(|&it| it != 0).map(drive_of);
    let has_program = |&drive: &_| {
        by_name(IO_OPEN, SHARED, drive, program)
            .and_then(close)
            .is_ok()
    };
    let drive = DRIVE
        .get()
        .or_else(|| used.clone().find(has_program))
        .or(used.clone().next());
    DRIVE.set(drive);
    drive.unwrap_or(*b"mdv1")
}

impl Files {
    /// Reads a whole file into the start of a buffer, and gives that part of it.
    pub fn load<'a>(
        &mut self,
        name: &str,
        buffer: &'a mut [u8],
    ) -> Result<&'a mut [u8], FileError> {
        let channel = by_name(IO_OPEN, SHARED, drive(), name.as_bytes())?;
        let (outcome, length) = transfer(
            IO_FSTRG,
            channel,
            buffer.as_mut_ptr().expose_provenance(),
            buffer.len(),
        );
        let outcome =
            outcome.and_then(|_| trap(ql_trap_3, [IO_FBYTE, 0, 0, FOR_EVER, channel, 0]).0);
        close(channel)?;
        match outcome {
            Err(END_OF_FILE) => Ok(&mut buffer[..length]),
            Err(error) => Err(error),
            Ok(_) => Err(FileError::TooLong),
        }
    }

    /// Writes a whole file, in place of any other of that name. If that fails, there is no such file.
    pub fn save(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let (drive, name) = (drive(), name.as_bytes());
        // Sinclair's ROMs cannot overwrite. If this fails, so will the opening.
        let _ = by_name(IO_DELET, 0, drive, name);
        let channel = by_name(IO_OPEN, NEW, drive, name)?;
        let (outcome, _) = transfer(
            IO_SSTRG,
            channel,
            bytes.as_ptr().expose_provenance(),
            bytes.len(),
        );
        outcome
            .and(close(channel))
            .map(drop)
            .inspect_err(|_| _ = by_name(IO_DELET, 0, drive, name))
    }
}
