//! What can go wrong in the window.

use qleap_host::writer::WriteError;
use qleap_machine::Drive;
use qleap_session::paste::PasteError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot open a window; with no display, use --headless: {0}")]
    Window(String),
    #[error("the clipboard holds no text")]
    NoText,
    #[error("the screen has no text that can be read")]
    NothingToCopy,
    #[error("cannot copy: {0}")]
    Copy(arboard::Error),
    #[error("{0}")]
    Build(String),
    #[error("the script is still running")]
    Scripted,
    #[error("{0} may be writing; wait for its light to go out")]
    Writing(Drive),
    #[error(transparent)]
    Paste(#[from] PasteError),
    #[error(transparent)]
    Host(#[from] qleap_host::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}
