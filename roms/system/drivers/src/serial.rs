//! SER1 and SER2. The ZX8302 sends for one port at a time, and the IPC receives for both.

use qdos_base::call::Trap;
use qdos_base::memory::{At, at, register};
use qdos_base::queue::{self, END_OF_FILE, Queue};
use qdos_base::sv;
use qdos_base::{Error, Result, record};
use qdos_kernel::channel::SCHEDULER_LINKAGE;
use qdos_kernel::transmitter::{self, MODE, SER2};
use qdos_kernel::{cpu, heap, ipc, list};
use ql_hardware::zx8302::{STATUS, TRACK_1};

qdos_kernel::addresses!(serial_task);

const RECEIVED: u32 = 0x20;
const TO_SEND: u32 = 0x82;
const TASK: u32 = 0xE4;
const LENGTH: u32 = 0xEC;
const QUEUE_SIZE: u32 = TO_SEND - RECEIVED - queue::HEADER - 1;

// The IPC's commands for SER1. One more is the same for SER2.
const IPC_OPEN: u8 = 2;
const IPC_CLOSE: u8 = 4;
const IPC_READ: u8 = 6;

const RAW: i16 = -1;
const CARRIAGE_RETURNS: i16 = 1;
const CONTROL_Z: u8 = 0x1A;

record! {
    struct Port: At {
        number: u16 = 0x18,
        /// None, odd, even, mark or space.
        parity: u16 = 0x1A,
        handshake: i16 = 0x1C,
        /// [`RAW`], 0 for CTRL+Z at the end, or also [`CARRIAGE_RETURNS`].
        protocol: i16 = 0x1E,
        task: u32 = TASK + 4,
    }
}

/// Where the system keeps the receive queue of port 0 or 1.
fn variable(index: u8) -> At<u32> {
    at(sv::SER1C.0 + 4 * u32::from(index))
}

impl Port {
    fn with_index(index: u8) -> Option<Self> {
        variable(index).get().checked_sub(RECEIVED).map(Self)
    }

    /// The one that the transmitter is serving.
    fn selected() -> Option<Self> {
        let mode = sv::TMODE.get() & MODE;
        (mode <= SER2 && sv::MDRUN.get() == 0).then(|| Self::with_index(mode / SER2))?
    }

    fn index(self) -> u8 {
        self.number().get() as u8 - 1
    }

    fn received(self) -> Queue {
        Queue(self.0 + RECEIVED)
    }

    fn to_send(self) -> Queue {
        Queue(self.0 + TO_SEND)
    }

    fn is_closed(self) -> bool {
        self.to_send().flags().get() & END_OF_FILE != 0
    }

    fn is_held(self) -> bool {
        const HOLD: u8 = 0x10;
        self.handshake().get() != 0 && register(STATUS).get() & HOLD << self.index() != 0
    }

    fn with_parity(self, byte: u8) -> u8 {
        let seven = byte & 0x7F;
        let is_set = match self.parity().get() {
            0 => return byte,
            1 => seven.count_ones().is_multiple_of(2),
            2 => !seven.count_ones().is_multiple_of(2),
            parity => parity == 3,
        };
        seven | u8::from(is_set) << 7
    }

    fn with_line_ends(self, byte: u8) -> u8 {
        match byte {
            b'\n' | b'\r' if self.protocol().get() == CARRIAGE_RETURNS => byte ^ b'\n' ^ b'\r',
            _ => byte,
        }
    }

    fn put(self, byte: u8) {
        self.to_send()
            .put(self.with_parity(self.with_line_ends(byte)));
    }

    /// Takes the transmitter if it is idle, and starts it.
    fn start_sending(self) {
        if self.to_send().is_empty() || sv::MDRUN.get() != 0 {
            return;
        }
        if Self::selected().is_none_or(|port| port.to_send().is_empty() || port.is_held()) {
            transmitter::set_mode(self.index() * SER2);
        }
        cpu::masked(|| serial_transmit());
    }

    fn decode(self, byte: u8) -> Result<u8> {
        if self.with_parity(byte) != byte {
            return Err(Error::TRANSMISSION);
        }
        let byte = self.with_line_ends(if self.parity().get() == 0 {
            byte
        } else {
            byte & 0x7F
        });
        let original = translation(1).and_then(|table| {
            let gives_byte = |&code: &u8| at::<u8>(table + u32::from(code)).get() == byte;
            [byte].into_iter().chain(0..=255).find(gives_byte)
        });
        Ok(original.unwrap_or(byte))
    }
}

/// One of MT.TRA's tables: the first has a code for each character, and the second has three for
/// those that the first makes 0.
fn translation(number: u32) -> Option<u32> {
    let tables = sv::TRTAB.get();
    (sv::TRAN.get() != 0 && tables != 0)
        .then(|| tables + u32::from(at::<u16>(tables + 2 * number).get()))
}

/// Serves the transmit interrupt.
#[unsafe(no_mangle)]
extern "C" fn serial_transmit() {
    const FULL: u8 = 0x02;
    if register(STATUS).get() & FULL == 0
        && let Some(port) = Port::selected()
        && !port.is_held()
        && let Some(byte) = port.to_send().take()
    {
        register(TRACK_1).set(byte);
        sv::TIMO.set(sv::TIMOV.get());
    }
}

/// The keyboard's task calls this when the IPC's status shows that bytes have come.
#[unsafe(no_mangle)]
extern "C" fn serial_receive(status: u32) {
    const SER1_HAS_DATA: u32 = 0x10;
    const MOST_AT_ONCE: u32 = 25;
    const COUNT: u8 = 0x3F;
    for port in (0..2)
        .filter(|index| status & SER1_HAS_DATA << index != 0)
        .filter_map(Port::with_index)
    {
        let queue = port.received();
        if queue.room() < MOST_AT_ONCE {
            continue;
        }
        ipc::send_nibble(IPC_READ + port.index());
        for _ in 0..ipc::receive_byte() & COUNT {
            let byte = ipc::receive_byte();
            if port.protocol().get() != RAW && byte == port.with_parity(CONTROL_Z) {
                queue.flags().set(END_OF_FILE);
            } else if queue.flags().get() == 0 {
                queue.put(byte);
            }
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn open_serial(call: &mut Trap) -> u32 {
    let [number, parity, handshake, protocol] =
        [0, 2, 4, 6].map(|offset| at::<u16>(call.a[3] + offset).get());
    Error::d0(open(number).map(|port| {
        const IGNORE: u16 = 1;
        port.parity().set(parity);
        port.handshake().set(-i16::from(handshake != IGNORE));
        port.protocol().set(protocol.max(1) as i16 - 2);
        port.received().flags().set(0);
        port.received().set_up(QUEUE_SIZE);
        port.to_send().flags().set(0);
        cpu::masked(|| ipc::send_nibble(IPC_OPEN + port.index()));
        call.a[0] = port.0;
    }))
}

/// A port that is still sending what its last channel left is used again.
fn open(number: u16) -> Result<Port> {
    if !matches!(number, 1 | 2) {
        return Err(Error::NOT_FOUND);
    }
    if let Some(port) = Port::with_index(number as u8 - 1) {
        return if port.is_closed() {
            Ok(port)
        } else {
            Err(Error::IN_USE)
        };
    }
    let port = Port(heap::allocate(LENGTH)?);
    port.number().set(number);
    port.to_send().set_up(QUEUE_SIZE);
    port.task().set(serial_task());
    list::link(sv::SHLST, port.0 + TASK);
    variable(port.index()).set(port.received().0);
    Ok(port)
}

#[unsafe(no_mangle)]
extern "C" fn close_serial(call: &mut Trap) -> u32 {
    let port = Port(call.a[0]);
    cpu::masked(|| ipc::send_nibble(IPC_CLOSE + port.index()));
    if port.protocol().get() != RAW {
        port.put(CONTROL_Z);
    }
    port.to_send().flags().set(END_OF_FILE);
    0
}

/// A port's scheduler task: it starts sending again after a wait, and frees a closed port that has
/// nothing left to send.
#[unsafe(no_mangle)]
extern "C" fn tend_serial(call: &mut Trap) -> u32 {
    let link = call.a[3] + SCHEDULER_LINKAGE;
    let port = Port(link - TASK);
    if !port.to_send().is_empty() {
        port.start_sending();
    } else if port.is_closed() {
        variable(port.index()).set(0);
        list::unlink(sv::SHLST, link);
        heap::release(port.0);
    }
    0
}

#[unsafe(no_mangle)]
extern "C" fn test_serial(call: &mut Trap) -> u32 {
    let port = Port(call.a[0]);
    let queue = port.received();
    Error::d0(match (queue.flags().get(), queue.is_empty()) {
        (0, true) => Err(Error::NOT_COMPLETE),
        (_, true) => Err(Error::END_OF_FILE),
        _ => port
            .decode(at(queue.next_out().get()).get())
            .map(|byte| call.d[1] = byte.into()),
    })
}

#[unsafe(no_mangle)]
extern "C" fn fetch_serial(call: &mut Trap) -> u32 {
    let outcome = test_serial(call);
    if outcome != Error::d0(Err(Error::NOT_COMPLETE)) {
        Port(call.a[0]).received().take();
    }
    outcome
}

#[unsafe(no_mangle)]
extern "C" fn send_serial(call: &mut Trap) -> u32 {
    /// The longest translation, and a final CTRL+Z.
    const ROOM: u32 = 4;
    let (port, byte) = (Port(call.a[0]), call.d[1] as u8);
    if port.to_send().room() < ROOM {
        return Error::d0(Err(Error::NOT_COMPLETE));
    }
    let was_idle = port.to_send().is_empty();
    match translation(1).map_or(byte, |table| at(table + u32::from(byte)).get()) {
        0 if byte != 0 => {
            let table = translation(2).unwrap_or_default();
            let mut entries =
                (0..at::<u8>(table).get()).map(|index| table + 1 + 4 * u32::from(index));
            if let Some(entry) = entries.find(|&entry| at::<u8>(entry).get() == byte) {
                (1..4).for_each(|offset| port.put(at(entry + offset).get()));
            }
        }
        code => port.put(code),
    }
    if was_idle {
        port.start_sending();
    }
    0
}
