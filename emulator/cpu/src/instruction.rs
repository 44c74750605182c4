//! What an opcode means.

/// Index of A0 among the sixteen registers.
pub(crate) const A0: usize = 8;
/// Index of the active stack pointer.
pub(crate) const SP: usize = 15;

/// An instruction's operation, size and addressing modes. Its registers stay in the [`Opcode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    /// MOVE and MOVEA, source then destination.
    Move(Size, Mode, Mode),
    Moveq,
    MovemToMemory(Size, Mode),
    MovemToRegisters(Size, Mode),
    MovepToMemory(Size),
    MovepToRegister(Size),
    Lea(Mode),
    Pea(Mode),
    Link,
    Unlk,
    /// The kinds of the first and second register.
    Exg(Mode, Mode),
    Ext(Size),
    Swap,

    /// `op <ea>,Dn`
    IntoData(Binary, Size, Mode),
    /// `opA <ea>,An`
    IntoAddress(Binary, Size, Mode),
    /// `op Dn,<ea>`
    FromData(Binary, Size, Mode),
    /// `opI #n,<ea>`
    FromImmediate(Binary, Size, Mode),
    /// `opQ #n,<ea>`
    Quick(Binary, Size, Mode),
    /// ADDX, SUBX, ABCD and SBCD, with both operands in the one mode.
    Chained(Binary, Size, Mode),
    Cmpm(Size),
    Unary(Unary, Size, Mode),
    Tst(Size, Mode),
    Tas(Mode),
    Multiply(Sign, Mode),
    Divide(Sign, Mode),
    ShiftRegister(Shift, Size, Count),
    ShiftMemory(Shift, Mode),
    Bit(Bit, Count, Mode),

    /// The size is that of the displacement.
    Bcc(Condition, Size),
    Bsr(Size),
    Dbcc(Condition),
    Scc(Mode),
    Jmp(Mode),
    Jsr(Mode),
    Rts,
    Rtr,
    Nop,

    MoveFromSr(Mode),
    /// A byte is the CCR, a word the SR.
    MoveToStatus(Size, Mode),
    /// ANDI, EORI and ORI to the CCR or SR.
    ChangeStatus(Binary, Size),
    MoveFromUsp,
    MoveToUsp,
    Chk(Mode),
    Trap,
    Trapv,
    Rte,
    Reset,
    Stop,
    Illegal,
    /// Any word that is no instruction, lines A and F included.
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Byte,
    Word,
    Long,
}

impl Size {
    #[inline(always)]
    pub const fn bytes(self) -> u32 {
        1 << self as u32
    }

    #[inline(always)]
    pub const fn bits(self) -> u32 {
        8 * self.bytes()
    }

    #[inline(always)]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    /// The low part of `value`, sign-extended.
    #[inline(always)]
    pub const fn signed(self, value: u32) -> i32 {
        let spare = 32 - self.bits();
        (value << spare) as i32 >> spare
    }
}

/// An addressing mode, in the order of its encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    DataRegister,
    AddressRegister,
    Indirect,
    PostIncrement,
    PreDecrement,
    Displacement,
    Indexed,
    AbsoluteShort,
    AbsoluteLong,
    PcDisplacement,
    PcIndexed,
    Immediate,
}

impl Mode {
    /// Whether the operand takes a bus access of its own.
    #[inline(always)]
    pub fn is_memory(self) -> bool {
        !matches!(
            self,
            Self::DataRegister | Self::AddressRegister | Self::Immediate
        )
    }

    #[inline(always)]
    pub fn is_pc_relative(self) -> bool {
        matches!(self, Self::PcDisplacement | Self::PcIndexed)
    }

    #[inline(always)]
    pub fn is_indexed(self) -> bool {
        matches!(self, Self::Indexed | Self::PcIndexed)
    }

    /// Which of the sixteen registers `number` names in this mode.
    #[inline(always)]
    pub fn register(self, number: usize) -> usize {
        if self == Self::DataRegister {
            number
        } else {
            A0 + number
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Sub,
    Cmp,
    And,
    Or,
    Eor,
    Addx,
    Subx,
    Abcd,
    Sbcd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Clr,
    Neg,
    Negx,
    Not,
    Nbcd,
}

/// In the order of the encoding: kind, then direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    Asr,
    Asl,
    Lsr,
    Lsl,
    Roxr,
    Roxl,
    Ror,
    Rol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bit {
    Btst,
    Bchg,
    Bclr,
    Bset,
}

/// Where a shift count or a bit number comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Static,
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Unsigned,
    Signed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    T,
    F,
    Hi,
    Ls,
    Cc,
    Cs,
    Ne,
    Eq,
    Vc,
    Vs,
    Pl,
    Mi,
    Ge,
    Lt,
    Gt,
    Le,
}

/// An instruction's first word, and the fields that handlers read from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opcode(pub u16);

impl Opcode {
    /// The register number in bits 11-9.
    #[inline(always)]
    pub fn x(self) -> usize {
        usize::from(self.0 >> 9 & 7)
    }

    /// The register number in bits 2-0.
    #[inline(always)]
    pub fn y(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// The number from 1 to 8 in bits 11-9.
    #[inline(always)]
    pub fn quick(self) -> u32 {
        (self.x() as u32 + 7) % 8 + 1
    }

    /// The low byte of MOVEQ or of a short branch.
    #[inline(always)]
    pub fn signed_byte(self) -> i32 {
        Size::Byte.signed(self.0.into())
    }

    #[inline(always)]
    pub fn condition(self) -> Condition {
        use Condition::*;
        [T, F, Hi, Ls, Cc, Cs, Ne, Eq, Vc, Vs, Pl, Mi, Ge, Lt, Gt, Le]
            [usize::from(self.0 >> 8 & 15)]
    }
}
