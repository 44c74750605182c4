//! Which console has the keyboard.

use qdos_base::sv::KEYQ;

use crate::queue::KeyQueue;

pub fn current() -> Option<KeyQueue> {
    Some(KeyQueue(KEYQ.get())).filter(|queue| queue.0 != 0)
}

/// The rest of the ring, from the queue after this one. The pointer environment has no ring: it
/// links every queue to one of its own, and that to itself.
fn others(start: KeyQueue) -> impl Iterator<Item = KeyQueue> {
    let mut queue = start;
    core::iter::from_fn(move || {
        let previous = queue;
        queue = previous.next();
        (queue != start && queue != previous && queue.0 != 0).then_some(queue)
    })
}

fn next_with_cursor(start: KeyQueue) -> Option<KeyQueue> {
    others(start).find(|queue| queue.window().has_cursor())
}

/// Adds a queue to the ring, or starts a new one if no console has the keyboard.
pub fn join(queue: KeyQueue) {
    queue.link().set(current().map_or(queue, KeyQueue::next).0);
    match current() {
        Some(member) => member.link().set(queue.0),
        None => KEYQ.set(queue.0),
    }
}

pub fn leave(queue: KeyQueue) {
    let previous = others(queue).last();
    if current() == Some(queue) {
        let heir = next_with_cursor(queue).or(previous);
        KEYQ.set(heir.map_or(0, |heir| heir.0));
    }
    if let Some(previous) = previous.filter(|previous| previous.next() == queue) {
        previous.link().set(queue.next().0);
    }
}

/// Passes the keyboard to the next console that has a cursor.
pub fn pass_on() {
    if let Some(next) = current().and_then(next_with_cursor) {
        KEYQ.set(next.0);
    }
}

/// A cursor that has lost the keyboard stays on, in whichever half of its flashing it was left.
pub fn steady_other_cursors() {
    let Some(current) = current() else { return };
    for queue in others(current) {
        if queue.next() != queue && queue.window().curf().get() < 0 {
            queue.window().toggle_cursor();
        }
    }
}
