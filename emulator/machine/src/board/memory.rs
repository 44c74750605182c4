//! The bytes at each address.

use crate::card::Cards;
use crate::config::Config;
use crate::map::{ADDRESS_SPACE, EXPANSION_RAM, EXTENSION_ROM, INTERNAL_RAM, IO, PAGE, Pages, Ram};

/// Lets the compiler see that a long at any address is in bounds.
const SLACK: usize = 3;

/// What answers to an address, and where that is when mirrors are undone.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Rom(usize),
    Io(usize),
    InternalRam(usize),
    ExpansionRam(usize),
    CardRom(usize),
}

#[derive(Clone)]
pub(super) struct Memory {
    /// ROM is copied to wherever it shows, mirrors included, so that reading it needs no decoding.
    pub bytes: Box<[u8; ADDRESS_SPACE + SLACK]>,
    pub ram_size: Ram,
    claimed: Pages,
    /// What each claimed page held before.
    covered: Vec<(usize, Vec<u8>)>,
}

/// Fills a space with ROM, and then with zeros.
fn lay(space: &mut [u8], rom: &[u8]) {
    let length = rom.len().min(space.len());
    space[..length].copy_from_slice(&rom[..length]);
    space[length..].fill(0);
}

impl Memory {
    /// With none of the cards' ROMs yet.
    pub fn new(config: &Config) -> Self {
        let mut bytes = vec![0; ADDRESS_SPACE + SLACK];
        lay(&mut bytes[..IO], &config.rom);
        if let Some(rom) = &config.extension_rom {
            lay(&mut bytes[EXTENSION_ROM..IO], rom);
        }
        for mirror in (config.ram.addresses().end..ADDRESS_SPACE).step_by(EXPANSION_RAM) {
            bytes.copy_within(..IO, mirror);
        }
        Self {
            bytes: bytes.try_into().expect("the whole address space"),
            ram_size: config.ram,
            claimed: Pages::default(),
            covered: Vec::new(),
        }
    }

    /// Shows the cards' ROMs in the pages that they now claim, and in no others.
    pub fn show_roms(&mut self, cards: &Cards) {
        for (start, bytes) in self.covered.drain(..) {
            self.bytes[start..][..PAGE].copy_from_slice(&bytes);
        }
        self.claimed = cards.wiring().claims;
        for start in self.claimed.starts() {
            let page = &mut self.bytes[start..][..PAGE];
            self.covered.push((start, page.to_vec()));
            lay(page, cards.rom(start));
        }
    }

    /// All the RAM, with any that a card's ROM covers.
    pub fn ram(&self) -> Vec<u8> {
        let page = |start| match self.covered.iter().find(|page| page.0 == start) {
            Some((_, bytes)) => &bytes[..],
            None => &self.bytes[start..][..PAGE],
        };
        Vec::from_iter(self.ram_size.addresses().step_by(PAGE).map(page)).concat()
    }

    #[inline]
    pub fn place(&self, address: usize) -> Place {
        if self.claimed.contains(address) {
            return Place::CardRom(address);
        }
        if address >= EXPANSION_RAM && address < self.ram_size.addresses().end {
            return Place::ExpansionRam(address);
        }
        match address % EXPANSION_RAM {
            at @ ..IO => Place::Rom(at),
            at @ IO..INTERNAL_RAM => Place::Io(at),
            at => Place::InternalRam(at),
        }
    }

    pub fn peek(&self, address: usize) -> u8 {
        match self.place(address) {
            Place::Io(_) => 0,
            Place::InternalRam(at) | Place::ExpansionRam(at) => self.bytes[at],
            Place::Rom(at) | Place::CardRom(at) => self.bytes[at],
        }
    }

    pub fn poke(&mut self, address: usize, value: u8) {
        if let Place::InternalRam(at) | Place::ExpansionRam(at) = self.place(address) {
            self.bytes[at] = value;
        }
    }
}
