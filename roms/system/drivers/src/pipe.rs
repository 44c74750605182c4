//! Pipes. The writing end's channel holds the queue, and lasts until both ends are closed.

use qdos_base::call::Trap;
use qdos_base::memory::at;
use qdos_base::queue::{self, END_OF_FILE, Queue};
use qdos_base::{Error, Result, record};
use qdos_kernel::channel;
use qdos_kernel::heap;

const QUEUE: u32 = 0x20;

record! {
    struct Pipe: At {
        input: u32 = 0x18,
        output: u32 = 0x1C,
        /// The queue's link, which is the reading end's channel or 0.
        reader: u32 = QUEUE,
    }
}

#[unsafe(no_mangle)]
extern "C" fn open_pipe(call: &mut Trap) -> u32 {
    let pipe = match at::<u16>(call.a[3]).get() {
        0 => open_reader(call.d[3]),
        size => open_writer(u32::from(size) + 1),
    };
    Error::d0(pipe.map(|pipe| call.a[0] = pipe.0))
}

fn open_writer(size: u32) -> Result<Pipe> {
    let pipe = Pipe(heap::allocate(QUEUE + queue::HEADER + size)?);
    Queue(pipe.0 + QUEUE).set_up(size);
    pipe.output().set(pipe.0 + QUEUE);
    Ok(pipe)
}

fn open_reader(writer: u32) -> Result<Pipe> {
    let writer = Pipe(channel::find(writer).map_err(|_| Error::BAD_PARAMETER)?.0);
    if writer.output().get() != writer.0 + QUEUE {
        return Err(Error::BAD_PARAMETER);
    }
    if writer.reader().get() != 0 {
        return Err(Error::IN_USE);
    }
    let pipe = Pipe(heap::allocate(QUEUE)?);
    pipe.input().set(writer.output().get());
    writer.reader().set(pipe.0);
    Ok(pipe)
}

#[unsafe(no_mangle)]
extern "C" fn close_pipe(call: &mut Trap) -> u32 {
    let pipe = Pipe(call.a[0]);
    match pipe.input().get() {
        0 if pipe.reader().get() != 0 => {
            Queue(pipe.output().get()).flags().set(END_OF_FILE);
            return 0;
        }
        0 => {}
        queue if Queue(queue).flags().get() & END_OF_FILE != 0 => heap::release(queue - QUEUE),
        queue => Pipe(queue - QUEUE).reader().set(0),
    }
    heap::release(pipe.0);
    0
}
