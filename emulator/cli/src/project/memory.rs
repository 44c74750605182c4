//! A program's memory, against what a QL has free for it.

use anyhow::{Result, ensure};
use qleap_toolchain::Program;

use qleap_session::qdos;

/// The 64K above the second screen, less BASIC's area and the copy of what QDOS keeps in that screen.
const ROOM_ABOVE_SECOND_SCREEN: u32 = 53 * 1024;
/// 512K, less what QDOS's tables grow by.
const ROOM_IN_EXPANSION: u32 = 496 * 1024;

fn room(program: &Program, ram: u32) -> u32 {
    let stock = match program.uses_second_screen {
        true => ROOM_ABOVE_SECOND_SCREEN,
        false => qdos::ROOM_IN_128K,
    };
    stock + if ram > 128 { ROOM_IN_EXPANSION } else { 0 }
}

fn parts(program: &Program) -> [(u32, &'static str); 3] {
    let Program {
        memory,
        variables,
        stack,
        ..
    } = *program;
    [
        (memory - variables - stack, "code and assets"),
        (variables, "variables"),
        (stack, "stack"),
    ]
}

fn machine(program: &Program, ram: u32) -> String {
    let screens = if program.uses_second_screen {
        " with both screens in use"
    } else {
        ""
    };
    format!("a {ram}K QL{screens}")
}

pub fn report(program: &Program, ram: u32) -> Vec<String> {
    let (taken, room) = (program.memory, room(program, ram));
    let mut lines = parts(program)
        .map(|(bytes, what)| format!("{bytes:7}  {what}"))
        .to_vec();
    lines.push(format!(
        "{taken:7}  bytes in all: {}% of the {room} free on {}",
        (100 * taken).div_ceil(room),
        machine(program, ram)
    ));
    lines
}

pub fn check(program: &Program, ram: u32) -> Result<()> {
    let room = room(program, ram);
    ensure!(
        program.memory <= room,
        "{} is {} bytes too large for {}, which has {room} free: it takes {}. Make it smaller{}",
        program.name,
        program.memory.saturating_sub(room),
        machine(program, ram),
        parts(program)
            .map(|(bytes, what)| format!("{bytes} for {what}"))
            .join(", "),
        if ram > 128 {
            ""
        } else {
            ", or set `ram = 640` under [package.metadata.ql]"
        }
    );
    Ok(())
}
