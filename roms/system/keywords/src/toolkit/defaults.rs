//! Setting and showing the default directories.

use qdos_base::Result;

use crate::call::Call;
use crate::name::{Access, DRIVE_LENGTH, Directory, Name};
use crate::slot::Target;

fn with_underscore(mut name: Name) -> Result<Name> {
    if !name.is_empty() && !name.ends_with(b"_") {
        name.extend(b"_")?;
    }
    Ok(name)
}

pub fn set(call: &mut Call, directory: Directory) -> Result {
    directory.set(&with_underscore(call.last_name()?)?)
}

/// The destination is a device, so it gets no underscore.
pub fn spl_use(call: &mut Call) -> Result {
    Directory::Destination.set(&call.last_name()?)
}

pub fn get(call: &mut Call, directory: Directory) -> Result {
    call.finish()?;
    call.give_text(&directory.get()?)
}

pub fn dlist(call: &mut Call) -> Result {
    let output = Target::take(call, 1, Access::Overwrite)?;
    [Directory::Data, Directory::Program, Directory::Destination]
        .iter()
        .try_for_each(|directory| output.channel.send_line(&directory.get()?))
}

/// Moves the data directory up, down or both. The program directory follows if it was the same.
pub fn travel(call: &mut Call, goes_up: bool, goes_down: bool) -> Result {
    let old = Directory::Data.get()?;
    let mut kept = old.len();
    if goes_up && kept > DRIVE_LENGTH {
        kept = old[..kept - 1]
            .iter()
            .rposition(|&code| code == b'_')
            .map_or(kept, |index| index + 1);
    }
    let new = with_underscore(Name::joined(
        &old[..kept],
        &if goes_down {
            call.name()?
        } else {
            Name::empty()?
        },
    )?)?;
    call.finish()?;
    if *Directory::Program.get()? == *old {
        Directory::Program.set(&new)?;
    }
    Directory::Data.set(&new)
}
