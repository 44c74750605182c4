//! Messages and exit statuses.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

pub use qleap_media::text::printable;

pub const BAD_INPUT: u8 = 2;

static PRINT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// A comparison, expectation or check that failed. Every other error is bad usage or input.
#[derive(Debug)]
pub struct Failure(pub String);

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}

/// A signal ended the run before its time.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted(pub i32);

/// Writes one line to standard output, with no control codes.
pub fn say(line: &str) {
    print(format!("{}\n", printable(line)).as_bytes());
}

pub fn say_all(lines: impl IntoIterator<Item = String>) {
    lines.into_iter().for_each(|line| say(&line));
}

/// Writes to standard output. A reader that has gone, as `head` does, changes neither the run nor
/// its result. Any other failure is told at the end.
pub fn print(bytes: &[u8]) {
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(bytes).and_then(|()| out.flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        let _ = PRINT_ERROR.set(error);
    }
}

/// Only the toolchain's errors have lines of their own; in others a line feed is part of a name.
pub fn lines(error: &anyhow::Error) -> Vec<String> {
    let text = format!("{error:#}");
    match error.is::<qleap_toolchain::Error>() {
        true => text.lines().map(String::from).collect(),
        false => vec![text],
    }
}

fn tell(error: &anyhow::Error) {
    lines(error).into_iter().for_each(notice);
}

/// Writes one line to standard error.
pub fn notice(message: impl Display) {
    let text = printable(&message.to_string());
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "qleap: {text}");
}

/// Tells the notices that some work gives, whether or not it succeeds.
pub fn with_notices<T>(work: impl FnOnce(&mut Vec<String>) -> T) -> T {
    let mut notices = Vec::new();
    let outcome = work(&mut notices);
    notices.into_iter().for_each(notice);
    outcome
}

/// The first error sets the exit status, and a second is still told.
pub fn first_error(first: anyhow::Result<()>, second: anyhow::Result<()>) -> anyhow::Result<()> {
    if let (Err(_), Err(error)) = (&first, &second) {
        tell(error);
    }
    first.and(second)
}

pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    let printed = PRINT_ERROR.get().map_or(Ok(()), |error| {
        Err(anyhow::anyhow!("cannot write to standard output: {error}"))
    });
    match first_error(result, printed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&error);
            if let Some(Interrupted(signal)) = error.downcast_ref() {
                crate::signals::obey(*signal);
            }
            ExitCode::from(if error.is::<Failure>() { 1 } else { BAD_INPUT })
        }
    }
}
