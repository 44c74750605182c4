//! Putting a QL together.

use crate::{machine, rom};
use qleap_machine::{
    Card, Config, ConfigError, Drive, DriveKind, Key, Machine, NotAMicrodrive, Ram, RomCard,
    RomCardError, RomError,
};
use qleap_media::{Cartridge, File};

const STAY: &[u16] = &[0x60FE];

pub fn rom_card(address: u32, bytes: &[u8]) -> Card {
    Card::Rom(RomCard::new(address, bytes).unwrap())
}

#[test]
fn what_is_no_system_rom_is_refused() {
    let refusal = |bytes: &[u8]| match Machine::new(&Config::new(bytes)) {
        Err(ConfigError::Rom(error)) => Some(error),
        _ => None,
    };
    assert_eq!(refusal(&[0; 65_537]), Some(RomError::TooLarge(65_537)));
    assert_eq!(
        refusal(b"\x4A\xFB\0\x01\0\0\0\x08code"),
        Some(RomError::Extension)
    );
    assert_eq!(
        [refusal(b""), refusal(b"a text file")],
        [const { Some(RomError::NoResetVector) }; 2]
    );
}

#[test]
fn an_extension_rom_replaces_only_padding() {
    let with = |overhang: u8, extension: &[u8]| {
        let mut config = Config::new(&rom(STAY));
        config.rom.resize(0xC000, 1);
        config.rom.resize(0x1_0000, overhang);
        config.extension_rom = Some(extension.into());
        Machine::new(&config).map(|it| [0xBFFF, 0xC000, 0xFFFF, 0xC_C000].map(|at| it.peek(at)))
    };
    assert_eq!(with(0xFF, &[7]), Ok([1, 7, 0, 7]));
    assert_eq!(with(0, &[7; 0x4000]), Ok([1, 7, 7, 7]));
    assert_eq!(
        with(0, &[7; 0x4001]),
        Err(ConfigError::ExtensionTooLarge(0x4001))
    );
    assert_eq!(with(2, &[7]), Err(ConfigError::NoRoomForExtension));
}

#[test]
fn a_rom_card_must_fit_the_slots() {
    let refusal = |address, size| RomCard::new(address, &vec![1; size]).err();
    for address in [0, 0xB_C000, 0xC_2000, 0x10_0000, 0xFFFF_C000] {
        assert_eq!(refusal(address, 1), Some(RomCardError::NoSuchSlot(address)));
    }
    assert_eq!(refusal(0xC_0000, 0), Some(RomCardError::Empty));
    let (size, room) = (0x4001, 0x4000);
    assert_eq!(
        refusal(0xF_C000, size),
        Some(RomCardError::TooLarge { size, room })
    );
    assert_eq!(
        [refusal(0xF_C000, room), refusal(0xC_0000, 0x4_0000)],
        [None, None]
    );
}

#[test]
fn cards_share_no_slot_with_ram_or_each_other() {
    let refusal = |ram, second| {
        let cards = vec![rom_card(0xC_4000, &[1; 0x4001]), rom_card(second, &[2])];
        Machine::new(&Config {
            ram,
            cards,
            ..Config::new(&rom(STAY))
        })
        .err()
    };
    assert_eq!(
        [0xC_0000, 0xC_C000].map(|at| refusal(Ram::K640, at)),
        [None, None]
    );
    assert_eq!(
        refusal(Ram::K128, 0xC_8000),
        Some(ConfigError::CardsOverlap(0xC_8000))
    );
    assert_eq!(
        refusal(Ram::K896, 0xC_0000),
        Some(ConfigError::CardOverRam(0xC_4000))
    );
}

#[test]
fn code_runs_as_fast_in_a_rom_card_as_in_the_system_rom() {
    // addq.l #1,d0; move.w *(pc),d1; bra.s to the start
    let count = [0x5280, 0x323A, 0xFFFE, 0x60F8];
    let passes = |ram, start: u32| {
        let jump = [0x4EF9, (start >> 16) as u16, start as u16];
        let code = count.map(u16::to_be_bytes);
        let mut machine = Machine::new(&Config {
            ram,
            cards: vec![rom_card(0xE_0000, code.as_flattened())],
            ..Config::new(&rom(&[&jump[..], &count].concat()))
        })
        .unwrap();
        machine.run_frame();
        machine.cpu().d(0)
    };
    // A pass is 12 + 24 + 18 clocks, and reset and the jump take 88.
    for (ram, start) in [
        (Ram::K128, 14),
        (Ram::K128, 0xE_0000),
        (Ram::K640, 0xE_0000),
    ] {
        assert_eq!(passes(ram, start), (149_760 - 88_u32).div_ceil(54));
    }
}

#[test]
fn only_a_microdrive_takes_a_cartridge() {
    let mut machine = machine(&rom(STAY), Ram::K128);
    let cartridge = Cartridge::from_files("a", &[]).unwrap();
    let [mdv1, others @ ..] = DriveKind::ALL.map(|kind| Drive::new(kind, 1).unwrap());
    assert_eq!(
        others.map(|drive| drive.to_string()),
        ["flp1", "win1", "ram1"]
    );
    assert_eq!(
        [Drive::mdv(0), Drive::mdv(1), Drive::mdv(9)],
        [None, Some(mdv1), None]
    );

    machine.insert(mdv1, &cartridge).unwrap();
    for drive in others {
        assert_eq!(
            machine.insert(drive, &cartridge),
            Err(NotAMicrodrive(drive))
        );
        assert_eq!(machine.cartridge(drive), None);
        machine.eject(drive);
    }
    assert_eq!(machine.cartridge(mdv1), Some(cartridge));
}

#[test]
#[ignore = "needs third-party ROMs"]
fn minerva_and_js_find_and_use_each_size_of_ram() {
    const SV_RAMT: u32 = 0x2_8020;
    let folder = std::env::var("QLEAP_EXTERNAL").expect("QLEAP_EXTERNAL names the ROMs' folder");
    let boot = b"10 a=RESPR(512):POKE_L a,a:POKE_L 131072,PEEK_L(a)\n20 GO TO 20\n";
    let cartridge = Cartridge::from_files("a", &[File::data("boot", boot.into())]).unwrap();
    for name in ["Minerva_1.98a1.bin", "JSrom.bin"] {
        let rom = std::fs::read(format!("{folder}/{name}")).expect(name);
        for (ram, top) in [
            (Ram::K128, 0x4_0000),
            (Ram::K640, 0xC_0000),
            (Ram::K896, 0x10_0000),
        ] {
            let mut machine = machine(&rom, ram);
            machine.insert(Drive::mdv(1).unwrap(), &cartridge).unwrap();
            for frame in 0..2000 {
                machine.set_key(Key::F1, frame % 20 < 5);
                machine.run_frame();
            }
            let long = |at: u32| u32::from_be_bytes([0, 1, 2, 3].map(|n| machine.peek(at + n)));
            assert_eq!(
                [long(SV_RAMT), long(131_072)],
                [top, top - 512],
                "{name}, {ram:?}"
            );
        }
    }
}
