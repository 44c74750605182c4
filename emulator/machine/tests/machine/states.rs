//! Snapshots, and their bytes.

use crate::configs::rom_card;
use crate::{assert_same_future, builtin, konane, loading, machine, rom};
use ciborium::{Value, cbor};
use qleap_machine::{Config, Drive, Machine, Ram, RestoreError, Snapshot};
use std::io::Read;

fn decode(bytes: &[u8]) -> Value {
    ciborium::from_reader(bytes).unwrap()
}

fn encode(state: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(state, &mut bytes).unwrap();
    bytes
}

/// The field at a path such as `cpu.sr`. A list is entered at its first item.
fn field<'a>(state: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(state, |value, name| {
        let map = match value {
            Value::Array(items) => &mut items[0],
            _ => value,
        };
        let mut fields = map.as_map_mut().unwrap().iter_mut();
        &mut fields
            .find(|(key, _)| key.as_text() == Some(name))
            .expect(name)
            .1
    })
}

/// The snapshot in a state file of version 1: the third of the parts that are packed in it.
fn version_1() -> Vec<u8> {
    let file = include_bytes!("../../../../tests/e2e/states/version-1-writing.qlstate");
    let mut body = Vec::new();
    flate2::read::GzDecoder::new(&file[16..])
        .read_to_end(&mut body)
        .unwrap();
    for _ in 0..2 {
        body.drain(..4 + u32::from_be_bytes(*body.first_chunk().unwrap()) as usize);
    }
    body.split_off(4)
}

fn with_card(address: u32, byte: u8) -> Machine {
    let cards = vec![rom_card(address, &[byte; 0x1_0000])];
    Machine::new(&Config {
        cards,
        ..Config::new(&rom(&[0x60FE]))
    })
    .unwrap()
}

#[test]
fn a_stored_state_resumes_alike_from_mid_load_and_mid_frame() {
    let mut original = loading();
    (0..1234).for_each(|_| _ = original.step());
    let mut resumed = builtin(Ram::K640);
    resumed
        .restore(&Snapshot::from_bytes(&original.snapshot().to_bytes()).unwrap())
        .unwrap();
    assert_same_future(original, resumed, Machine::run_frame);
}

#[test]
fn the_largest_machine_is_stored_in_3_mb() {
    let mut machine = machine(&rom(&[0x60FE]), Ram::K896);
    Drive::microdrives().for_each(|drive| machine.insert(drive, &konane()).unwrap());
    (0x2_0000..0x10_0000).for_each(|at| machine.poke(at, 0xFF));
    let bytes = machine.snapshot().to_bytes();
    assert!(bytes.len() < 3 << 20, "{}", bytes.len());
    assert_eq!(Snapshot::from_bytes(&bytes).unwrap().ram(), Ram::K896);
}

#[test]
fn a_state_takes_its_cards_roms_from_the_machine_and_needs_the_same_cards() {
    let bytes = with_card(0xC_0000, 1).snapshot().to_bytes();
    let restore = |mut machine: Machine, bytes: &[u8]| {
        let outcome = machine.restore(&Snapshot::from_bytes(bytes).unwrap());
        outcome.map(|()| machine.peek(0xC_FFFF))
    };
    assert_eq!(restore(with_card(0xC_0000, 2), &bytes), Ok(2));

    let plain = machine(&rom(&[0x60FE]), Ram::K128);
    let refusals = [
        restore(with_card(0xC_0000, 1), &plain.snapshot().to_bytes()),
        restore(plain, &bytes),
        restore(with_card(0xD_0000, 1), &bytes),
    ];
    assert_eq!(refusals, [const { Err(RestoreError::OtherCards) }; 3]);

    let mut state = decode(&bytes);
    *field(&mut state, "board.ram_size") = "K896".into();
    assert!(Snapshot::from_bytes(&encode(&state)).is_err());
    *field(&mut state, "board.ram") = Value::Bytes(vec![0; 896 << 10]);
    let outcome = restore(with_card(0xC_0000, 1), &encode(&state));
    assert!(matches!(outcome, Err(RestoreError::Config(_))));
}

#[test]
fn a_tape_whose_two_parts_differ_in_length_is_refused() {
    let mut state = decode(&loading().snapshot().to_bytes());
    let erased = field(
        &mut state,
        "board.peripherals.microdrives.tapes.cells.erased",
    );
    erased.as_bytes_mut().unwrap().pop();
    assert!(Snapshot::from_bytes(&encode(&state)).is_err());
}

/// If this fails, stored states may no longer open: see ARCHITECTURE.md.
#[test]
fn the_fields_are_those_of_the_current_version() {
    fn list(value: &Value, path: &str, lines: &mut Vec<String>) {
        match value {
            Value::Map(fields) => fields.iter().for_each(|(key, field)| {
                list(field, &format!("{path}.{}", key.as_text().unwrap()), lines)
            }),
            Value::Array(items) if items.first().is_some_and(Value::is_map) => {
                list(&items[0], path, lines)
            }
            _ => lines.push(path[1..].into()),
        }
    }
    let (mut machine, mut lines) = (with_card(0xC_0000, 1), Vec::new());
    machine.insert(Drive::mdv(1).unwrap(), &konane()).unwrap();
    list(&decode(&machine.snapshot().to_bytes()), "", &mut lines);
    let actual = format!("version {}\n{}\n", Snapshot::VERSION, lines.join("\n"));
    assert!(
        actual.lines().eq(include_str!("fields.txt").lines()),
        "they are now:\n{actual}"
    );
}

#[test]
fn version_1_keeps_its_flags_and_stack_pointers() {
    let mut state = decode(&version_1());
    let flags = |negative: i32, zero: i32, others: bool| {
        cbor!({
            "negative_if_below_zero" => negative, "zero_if_zero" => zero,
            "overflow" => others, "carry" => !others, "extend" => others,
        })
    };
    let (a7, other_sp) = (164_988, 262_140);
    for (flags, is_supervisor, sr, usp, ssp) in [
        (flags(-5, -5, true), true, 0x271A, other_sp, a7),
        (flags(0, 0, false), false, 0x8705, a7, other_sp),
    ] {
        *field(&mut state, "cpu.flags") = flags.unwrap();
        *field(&mut state, "cpu.supervisor") = is_supervisor.into();
        *field(&mut state, "cpu.trace") = (!is_supervisor).into();
        let mut machine = machine(&rom(&[0x60FE]), Ram::K640);
        machine
            .restore(&Snapshot::from_version_1(&encode(&state)).unwrap())
            .unwrap();
        let cpu = machine.cpu();
        assert_eq!(
            (cpu.sr(), cpu.usp(), cpu.ssp(), cpu.pc()),
            (sr, usp, ssp, 196_860)
        );
        assert_eq!(
            (cpu.d(7), cpu.a(6), machine.config().ram),
            (65_444, 261_120, Ram::K128)
        );
    }
}

#[test]
fn version_1_sends_a_waiting_serial_byte_to_the_port_that_it_would_have() {
    let port = |serial_mode: Option<u8>| {
        let mut state = decode(&version_1());
        let zx8302 = field(&mut state, "board.peripherals.zx8302");
        *field(zx8302, "transmit_control") = 0x0B.into();
        let later_field = serial_mode.map(|mode| ("serial_mode".into(), mode.into()));
        zx8302.as_map_mut().unwrap().extend(later_field);
        let mut new = decode(
            &Snapshot::from_version_1(&encode(&state))
                .unwrap()
                .to_bytes(),
        );
        field(&mut new, "board.peripherals.zx8302.serial_mode").clone()
    };
    assert_eq!([port(None), port(Some(0))], [8.into(), 0.into()]);
}

#[test]
fn a_damaged_state_of_version_1_or_one_of_the_other_version_is_refused() {
    let (old, new) = (version_1(), loading().snapshot().to_bytes());
    assert!(Snapshot::from_bytes(&old).is_err() && Snapshot::from_version_1(&new).is_err());
    assert!(Snapshot::from_version_1(&old[..old.len() - 1]).is_err());
    let state = decode(&old);
    for (path, wrong) in [
        ("cpu.registers", cbor!([1, 2, 3])),
        ("cpu.interrupt_mask", cbor!(8)),
        ("board.ram", cbor!([1])),
        ("board.zx8301.fetched", cbor!([256])),
        ("board.peripherals.microdrives.tapes.cells", cbor!([])),
    ] {
        let mut state = state.clone();
        *field(&mut state, path) = wrong.unwrap();
        assert!(Snapshot::from_version_1(&encode(&state)).is_err(), "{path}");
    }
}

#[test]
fn a_state_with_any_number_changed_is_refused_or_runs() {
    fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Map(fields) => fields
                .iter_mut()
                .for_each(|(_, field)| numbers(field, found)),
            Value::Array(items) => items
                .iter_mut()
                .take(2)
                .for_each(|item| numbers(item, found)),
            Value::Integer(_) => found.push(value),
            _ => {}
        }
    }
    let mut machine = loading();
    let mut state = decode(&machine.snapshot().to_bytes());
    let mut refused = 0;
    for wrong in [0, -128, 255, i128::from(u64::MAX)] {
        for index in 0.. {
            let swap = |state: &mut Value, new: Value| {
                let mut found = Vec::new();
                numbers(state, &mut found);
                found
                    .get_mut(index)
                    .map(|number| std::mem::replace(*number, new))
            };
            let Some(right) = swap(&mut state, Value::Integer(wrong.try_into().unwrap())) else {
                break;
            };
            let bytes = encode(&state);
            swap(&mut state, right);
            match Snapshot::from_bytes(&bytes) {
                Ok(snapshot) if machine.restore(&snapshot).is_ok() => {
                    (0..2).for_each(|_| machine.run_frame());
                }
                _ => refused += 1,
            }
        }
    }
    assert!(refused > 100, "{refused}");
}
