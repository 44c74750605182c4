//! Memory in which a move is drawn before it is shown.

use ql_sdk::reserve;

/// How high a stone rises, in pixels.
pub const LIFT: i16 = 16;

/// Off-screen memory, sized for the 48×35 squares of the smaller board.
pub struct Patches {
    /// What lies under a whole jump: three squares, and the lift.
    pub backdrop: &'static mut [u16],
    /// Where one frame is put together: the stone's last place and its next.
    pub frame: &'static mut [u16],
}

impl Patches {
    pub fn new() -> Self {
        Self {
            backdrop: reserve!(3 * 6 * (35 + LIFT as usize)),
            frame: reserve!(7 * (35 + LIFT as usize)),
        }
    }
}
