//! Lists whose items begin with the address of the next: tasks, drivers and open files.

use qdos_base::memory::{At, at};

pub fn link(head: At<u32>, item: u32) {
    // An item that is linked twice would make a ring.
    unlink(head, item);
    at(item).set(head.get());
    head.set(item);
}

pub fn unlink(mut link: At<u32>, item: u32) {
    while link.get() != 0 {
        if link.get() == item {
            return link.set(at(item).get());
        }
        link = at(link.get());
    }
}

pub fn items(mut link: At<u32>) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        link = at(link.get());
        (link.0 != 0).then_some(link.0)
    })
}
