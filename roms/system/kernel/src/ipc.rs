//! Commands to the IPC. Interrupts must stay masked from a command's first bit to its last.

unsafe extern "C" {
    safe fn exchange_with_ipc(value: u32, bits: u32) -> u32;
}

pub fn send_nibble(value: u8) {
    exchange_with_ipc(value.into(), 4);
}

pub fn receive_byte() -> u8 {
    exchange_with_ipc(0xFF, 8) as u8
}
