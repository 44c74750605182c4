//! Expansion cards.

mod device;
mod rom;
#[cfg(test)]
pub(crate) mod test_card;

pub(crate) use device::{Device, Wiring};
pub use rom::{RomCard, RomCardError};

use crate::sound::SoundEdge;
use crate::time::Clock;
use serde::{Deserialize, Serialize};

/// An expansion card. It is stored without its ROM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Card {
    /// Plain ROM.
    Rom(RomCard),
    /// Everything that a card can do, for the board's tests.
    #[cfg(test)]
    Test(test_card::TestCard),
}

impl Card {
    pub(crate) fn device(&self) -> &dyn Device {
        match self {
            Self::Rom(card) => card,
            #[cfg(test)]
            Self::Test(card) => card,
        }
    }

    fn device_mut(&mut self) -> &mut dyn Device {
        match self {
            Self::Rom(card) => card,
            #[cfg(test)]
            Self::Test(card) => card,
        }
    }

    /// This card's ROM with the state of a stored card, if that is of the same kind and place.
    fn with_state(&self, stored: &Self) -> Option<Self> {
        match (self, stored) {
            (Self::Rom(own), Self::Rom(stored)) if own.address() == stored.address() => {
                Some(self.clone())
            }
            #[cfg(test)]
            (Self::Test(_), Self::Test(_)) => Some(stored.clone()),
            _ => None,
        }
    }
}

/// All the cards of a machine, as one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Cards(pub Vec<Card>);

impl Cards {
    fn devices(&self) -> impl Iterator<Item = &dyn Device> {
        self.0.iter().map(Card::device)
    }

    fn devices_mut(&mut self) -> impl Iterator<Item = &mut dyn Device> {
        self.0.iter_mut().map(Card::device_mut)
    }

    fn listeners(&mut self, address: usize) -> impl Iterator<Item = &mut dyn Device> {
        (self.devices_mut()).filter(move |card| card.wiring().listens.contains(address))
    }

    pub fn is_plausible(&self, now: Clock) -> bool {
        self.devices().all(|card| card.is_plausible(now))
    }

    /// These stored cards with the ROMs of the fitted ones, unless they are other cards.
    pub fn with_roms(&self, fitted: &[Card]) -> Option<Self> {
        let pairs = (fitted.len() == self.0.len()).then(|| fitted.iter().zip(&self.0))?;
        let cards = pairs.map(|(fitted, stored)| fitted.with_state(stored));
        cards.collect::<Option<_>>().map(Self)
    }

    pub fn wiring(&self) -> Wiring {
        let wirings = self.devices().map(Device::wiring);
        wirings.fold(Wiring::default(), |all, one| Wiring {
            claims: all.claims | one.claims,
            listens: all.listens | one.listens,
            vpa: all.vpa | one.vpa,
        })
    }

    pub fn rom(&self, page: usize) -> &[u8] {
        let owner = (self.devices()).find(|card| card.wiring().claims.contains(page));
        owner.map_or(&[], |card| card.rom(page))
    }

    pub fn read(&mut self, address: usize, now: Clock) -> Option<u8> {
        (self.listeners(address)).find_map(|card| card.read(address, now))
    }

    pub fn write(&mut self, address: usize, value: u8, now: Clock) -> bool {
        (self.listeners(address)).any(|card| card.write(address, value, now))
    }

    pub fn next_event(&self) -> Clock {
        (self.devices().map(Device::next_event)).fold(Clock::NEVER, Clock::min)
    }

    pub fn advance(&mut self, now: Clock) {
        self.devices_mut().for_each(|card| card.advance(now));
    }

    pub fn interrupt(&self) -> bool {
        self.devices().any(Device::interrupt)
    }

    pub fn reset(&mut self, now: Clock) {
        self.devices_mut().for_each(|card| card.reset(now));
    }

    pub fn take_sounds(&mut self, frame_start: Clock) -> impl Iterator<Item = Vec<SoundEdge>> {
        (self.devices_mut()).map(move |card| card.take_sound(frame_start))
    }
}
