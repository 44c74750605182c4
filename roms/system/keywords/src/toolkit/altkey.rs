//! ALTKEY: text that is typed by ALT and a key.
//!
//! A scheduler task looks for the two codes at the head of the keyboard queue, before a job can read them.

use qdos_base::call::{Registers, Trap};
use qdos_base::keys::MT_LSCHD;
use qdos_base::memory::{At, address_of, at};
use qdos_base::queue::{self, Queue};
use qdos_base::sv;
use qdos_base::{Error, Result, record};

use crate::call::Call;
use crate::system::{self, SUPERBASIC};

/// The code that comes before a key's when ALT is held.
const ALT: u8 = 0xFF;

unsafe extern "C" {
    safe static altkey_task: u16;
}

record! {
    struct Task: At {
        next: u32 = 0,
        routine: u32 = 4,
        definitions: u32 = 8,
        /// What is still to be typed, and how much.
        text: u32 = 12,
        left: u16 = 16,
    }
}

record! {
    struct Definition: At {
        next: u32 = 0,
        key: u8 = 4,
        length: u16 = 6,
        text: u8 = 8,
    }
}

/// Leaves room for the keyboard's own task, which may interrupt this one, by filling the queue from the front.
fn put_back(queue: Queue, code: u8) {
    let place = queue.next_out().get();
    let place = if place == queue.0 + queue::HEADER {
        queue.end().get()
    } else {
        place
    } - 1;
    at(place).set(code);
    queue.next_out().set(place);
}

/// The items of a list whose links are their first longs.
fn chain(head: At<u32>) -> impl Iterator<Item = u32> {
    core::iter::successors(Some(head.get()), |&item| Some(at(item).get()))
        .take_while(|&item| item != 0)
}

impl Task {
    const SIZE: u32 = 18;

    fn find_or_link() -> Result<Self> {
        let routine = address_of(&altkey_task);
        if let Some(task) = chain(sv::SHLST)
            .map(Self)
            .find(|task| task.routine().get() == routine)
        {
            return Ok(task);
        }
        let task = Self(system::allocate(Self::SIZE, SUPERBASIC)?);
        task.routine().set(routine);
        Trap::new(MT_LSCHD, [0; 3], [task.next().0, 0])
            .manage()
            .map(|()| task)
    }

    /// Forgets one key's text, or all.
    fn forget(self, key: Option<u8>) -> Result {
        self.left().set(0);
        let mut link = self.definitions();
        while let definition @ Definition(1..) = Definition(link.get()) {
            if key.is_none_or(|key| key == definition.key().get()) {
                link.set(definition.next().get());
                system::release(definition.0)?;
            } else {
                link = definition.next();
            }
        }
        Ok(())
    }

    /// Takes ALT and a key from the queue, if they have text.
    fn recognise(self, queue: Queue) -> Option<Definition> {
        let (first, next_in) = (queue.next_out().get(), queue.next_in().get());
        let second = queue.after(first);
        if first == next_in || second == next_in || at::<u8>(first).get() != ALT {
            return None;
        }
        let key: u8 = at(second).get();
        let with_key = |key| {
            chain(self.definitions())
                .map(Definition)
                .find(|definition| definition.key().get() == key)
        };
        let definition = with_key(key).or_else(|| with_key(key.to_ascii_uppercase()))?;
        queue.next_out().set(queue.after(second));
        Some(definition)
    }
}

#[unsafe(no_mangle)]
extern "C" fn serve_altkey_task(registers: &mut Registers) -> u32 {
    const LINK_OFFSET: u32 = 0x10;
    let (task, queue) = (Task(registers.a[3] + LINK_OFFSET), Queue(sv::KEYQ.get()));
    if queue.0 == 0 {
        return 0;
    }
    if let Some(definition) = task.recognise(queue) {
        task.text().set(definition.text().0);
        task.left().set(definition.length().get());
    }
    if queue.next_in().get() == queue.next_out().get() {
        let count =
            u32::from(task.left().get()).min((queue.end().get() - queue.0 - queue::HEADER) / 2);
        let text = task.text().get();
        (text..text + count)
            .rev()
            .for_each(|place| put_back(queue, at(place).get()));
        task.text().set(text + count);
        task.left().update(|left| left - count as u16);
    }
    0
}

/// ENTER is typed between the strings.
pub fn altkey(call: &mut Call) -> Result {
    let task = Task::find_or_link()?;
    if call.is_empty() {
        return task.forget(None);
    }
    let key = *call.name()?.first().ok_or(Error::BAD_PARAMETER)?;
    task.forget(Some(key))?;
    if call.is_empty() {
        return Ok(());
    }
    let (mut survey, mut size) = (call.clone(), 0);
    while !survey.is_empty() {
        size += survey.string()?.length + 1;
    }
    let definition = Definition(system::allocate(Definition(0).text().0 + size, SUPERBASIC)?);
    definition.key().set(key);
    definition.length().set(size as u16 - 1);
    let mut places = definition.text().0..;
    while !call.is_empty() {
        call.string()?
            .codes()
            .chain([b'\n'])
            .zip(&mut places)
            .for_each(|(code, place)| at(place).set(code));
    }
    definition.next().set(task.definitions().get());
    task.definitions().set(definition.0);
    Ok(())
}
