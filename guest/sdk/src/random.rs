//! Random numbers for games.

/// A xorshift generator. The same seed gives the same numbers, on any QL.
#[derive(Clone, Debug)]
pub struct Random(u32);

impl Random {
    /// Seed it with [`Ql::seconds`](crate::Ql::seconds), or with [`Ql::frames`](crate::Ql::frames)
    /// once the player has pressed a key.
    pub const fn new(seed: u32) -> Self {
        // Neighbouring seeds must start far apart, and a state of 0 would stay there.
        Self(
            seed.wrapping_mul(2)
                .wrapping_add(1)
                .wrapping_mul(0x9E37_79B9),
        )
    }

    /// A number from 0 up to `limit` − 1.
    pub fn below(&mut self, limit: u16) -> u16 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (crate::product::product((self.0 >> 16) as u16, limit) >> 16) as u16
    }
}
