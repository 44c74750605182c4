//! The six-byte float. `arithmetic.s` does the four operations.

use core::cmp::Ordering;

use qdos_base::memory::{At, Rel};
use qdos_base::{Error, Result};

/// The mantissa times 2^(exponent - $81F). The mantissa's top two bits differ, unless all is zero.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
#[repr(C)]
pub struct Float {
    pub exponent: u16,
    pub mantissa: i32,
}

unsafe extern "C" {
    safe fn float_sum(exponent: u32, mantissa: i32, exponent: u32, mantissa: i32) -> u64;
    safe fn float_difference(exponent: u32, mantissa: i32, exponent: u32, mantissa: i32) -> u64;
    safe fn float_product(exponent: u32, mantissa: i32, exponent: u32, mantissa: i32) -> u64;
    safe fn float_quotient(exponent: u32, mantissa: i32, exponent: u32, mantissa: i32) -> u64;
    fn float_polynomial(
        exponent: u32,
        mantissa: i32,
        coefficients: *const Float,
        count: usize,
    ) -> u64;
    safe fn float_of_long(value: i32) -> u64;
}

macro_rules! operations {
    ($($name:ident: $routine:ident,)*) => {$(
        #[inline(always)]
        pub fn $name(self, other: Self) -> Result<Self> {
            Self::checked($routine(
                self.exponent.into(),
                self.mantissa,
                other.exponent.into(),
                other.mantissa,
            ))
        }
    )*};
}

#[allow(
    clippy::should_implement_trait,
    reason = "these can fail, and operators should not"
)]
impl Float {
    pub const SIZE: u32 = 6;
    pub const ZERO: Self = Self::new(0, 0);
    pub const HALF: Self = Self::nearest(0.5);
    pub const ONE: Self = Self::nearest(1.0);
    pub const TEN: Self = Self::nearest(10.0);
    pub const PI: Self = Self::nearest(core::f64::consts::PI);

    /// The exponent of the numbers from a half up to one.
    pub const BIAS: u16 = 0x800;
    const INTEGER_EXPONENT: u16 = Self::BIAS + 31;
    const LARGEST_EXPONENT: u16 = 0xFFF;
    const LEAST_MANTISSA: i32 = 1 << 30;

    #[inline(always)]
    pub const fn new(exponent: u16, mantissa: i32) -> Self {
        Self { exponent, mantissa }
    }

    /// For constants other than zero.
    pub const fn nearest(value: f64) -> Self {
        let bits = value.to_bits();
        let exponent = (bits >> 52 & 0x7FF) as u16 + Self::BIAS - 1022;
        let fraction = bits & ((1 << 52) - 1) | 1 << 52;
        let magnitude = match (fraction + (1 << 21)) >> 22 {
            0x8000_0000 => Self::new(exponent + 1, Self::LEAST_MANTISSA),
            mantissa => Self::new(exponent, mantissa as i32),
        };
        if value < 0.0 {
            magnitude.neg()
        } else {
            magnitude
        }
    }

    #[inline(always)]
    fn unpack(registers: u64) -> Self {
        Self::new((registers >> 32) as u16, registers as i32)
    }

    #[inline(always)]
    pub fn from_int(value: i32) -> Self {
        Self::unpack(float_of_long(value))
    }

    #[inline(always)]
    fn checked(registers: u64) -> Result<Self> {
        let result = Self::unpack(registers);
        if (result.exponent as i16) < 0 {
            Err(Error::OVERFLOW)
        } else {
            Ok(result)
        }
    }

    /// The coefficients start with the highest power's.
    #[inline(always)]
    pub(crate) fn polynomial<const COUNT: usize>(
        self,
        coefficients: &[Self; COUNT],
    ) -> Result<Self> {
        const {
            assert!(
                COUNT >= 2
                    && (size_of::<Self>() == Self::SIZE as usize || !cfg!(target_os = "none"))
            )
        }
        // SAFETY: it reads that many floats, which are laid out as it expects.
        Self::checked(unsafe {
            float_polynomial(
                self.exponent.into(),
                self.mantissa,
                coefficients.as_ptr(),
                COUNT,
            )
        })
    }

    operations! {
        add: float_sum,
        sub: float_difference,
        mul: float_product,
        div: float_quotient,
    }

    #[inline]
    pub const fn neg(self) -> Self {
        match self.mantissa {
            i32::MIN if self.exponent == Self::LARGEST_EXPONENT => {
                Self::new(self.exponent, i32::MAX)
            }
            i32::MIN => Self::new(self.exponent + 1, Self::LEAST_MANTISSA),
            Self::LEAST_MANTISSA if self.exponent > 0 => Self::new(self.exponent - 1, i32::MIN),
            mantissa => Self::new(self.exponent, -mantissa),
        }
    }

    #[inline]
    pub fn abs(self) -> Self {
        if self.is_negative() { self.neg() } else { self }
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.mantissa < 0
    }

    #[inline]
    pub fn compare(self, other: Self) -> Ordering {
        if self.exponent == other.exponent || self.is_negative() != other.is_negative() {
            self.mantissa.cmp(&other.mantissa)
        } else if self.is_negative() {
            other.exponent.cmp(&self.exponent)
        } else {
            self.exponent.cmp(&other.exponent)
        }
    }

    /// SuperBASIC's `==`: the two differ by about one part in 10^7 at most.
    pub fn nearly_equals(self, other: Self) -> bool {
        const EQUAL_BITS: u16 = 24;
        self.sub(other)
            .is_ok_and(|gap| gap.is_zero() || gap.exponent + EQUAL_BITS <= other.neg().exponent)
    }

    /// Times 2^`places`, as far as exponents go.
    #[inline]
    pub fn scaled(self, places: i32) -> Self {
        let exponent = i32::from(self.exponent) + places;
        if self.is_zero() || exponent < 0 {
            return Self::ZERO;
        }
        Self::new(
            exponent.min(Self::LARGEST_EXPONENT.into()) as u16,
            self.mantissa,
        )
    }

    /// How many of the mantissa's bits lie after the point.
    #[inline(always)]
    fn fraction_bits(self) -> Result<u16> {
        Self::INTEGER_EXPONENT
            .checked_sub(self.exponent)
            .ok_or(Error::OVERFLOW)
    }

    #[inline]
    pub fn floor(self) -> Result<i32> {
        Ok(self.mantissa >> self.fraction_bits()?.min(31))
    }

    /// Halves go up.
    #[inline]
    pub fn round(self) -> Result<i32> {
        Ok(match self.fraction_bits()? {
            0 => self.mantissa,
            bits => {
                let halves = self.mantissa >> (bits - 1).min(31);
                (halves >> 1) + (halves & 1)
            }
        })
    }

    #[inline]
    pub fn round_word(self) -> Result<i16> {
        self.round()?.try_into().map_err(|_| Error::OVERFLOW)
    }

    /// The value, if it is a whole number that fits a long.
    pub fn whole(self) -> Option<i32> {
        let bits = self.fraction_bits().ok()?.min(31);
        let floor = self.mantissa >> bits;
        (floor << bits == self.mantissa && (self.is_zero() || self.exponent >= Self::BIAS))
            .then_some(floor)
    }

    #[inline(always)]
    pub fn read(address: u32) -> Self {
        Self::new(At::new(address, 0).get(), At::new(address, 2).get())
    }

    #[inline(always)]
    pub fn write(self, address: u32) {
        At::new(address, 0).set(self.exponent);
        At::new(address, 2).set(self.mantissa);
    }

    #[inline(always)]
    pub fn read_relative(offset: u32) -> Self {
        Self::new(Rel::new(offset, 0).get(), Rel::new(offset, 2).get())
    }

    #[inline(always)]
    pub fn write_relative(self, offset: u32) {
        Rel::new(offset, 0).set(self.exponent);
        Rel::new(offset, 2).set(self.mantissa);
    }
}
