//! Who may read a new file.

use std::fs::{File, Metadata, OpenOptions};
use std::io;
use std::path::Path;

/// The most that a new file allows. A copy of a private file is as private.
#[derive(Clone, Copy)]
pub struct Access {
    /// Unix's permission bits.
    mode: u32,
}

impl Default for Access {
    fn default() -> Self {
        Self { mode: 0o666 }
    }
}

impl Access {
    /// For its owner alone.
    pub const PRIVATE: Self = Self { mode: 0o600 };

    /// For copies of this file. Their owner can always write them.
    pub fn of(source: &Path) -> Self {
        #[cfg(unix)]
        if let Ok(source) = source.metadata() {
            let readers = std::os::unix::fs::MetadataExt::mode(&source) & 0o044;
            return Self {
                mode: 0o600 | readers | readers >> 1,
            };
        }
        let _ = source;
        Self::default()
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self {
            mode: self.mode & other.mode,
        }
    }

    pub(super) fn create_new(self, path: &Path) -> io::Result<File> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, self.mode);
        options.read(true).write(true).create_new(true).open(path)
    }
}

/// Gives a file the permissions of the one that it is to replace, and tells whether it has its
/// owner and group too. Only root may give a file away.
pub(super) fn inherit(new: &File, old: &Metadata) -> io::Result<bool> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let owners = |file: &Metadata| (file.uid(), file.gid());
        if owners(&new.metadata()?) != owners(old)
            && fchown(new, Some(old.uid()), Some(old.gid())).is_err()
        {
            return Ok(false);
        }
    }
    new.set_permissions(old.permissions()).map(|()| true)
}
