//! Könane from its cartridge, played through the keyboard against moves worked out on the host.

use konane_rules::{Level, Player, Size};
use qleap_machine::{Key, Message};
use qleap_media::{Cartridge, File, Volume};

use crate::harness::{Sandbox, assert_has};
use crate::konane_player::*;
use crate::konane_timing::Ql;

#[test]
fn a_whole_game_is_won_with_every_move_typed_ahead() {
    let qleap = Qleap::with_rom("builtin");
    let mut session = Session::start(&qleap, Size::Six, Level::One, Player::White);
    session.finish(Level::Five, false);
    assert_eq!(session.check(&qleap), Some(Player::White));
}

#[test]
fn a_turn_starts_on_a_stone_that_can_move_and_a_lone_landing_needs_no_steering() {
    let qleap = Qleap::with_rom("builtin");
    let mut session = Session::start(&qleap, Size::Eight, Level::One, Player::Black);
    let (mut lone, mut steered) = (0, 0);
    while session.game.winner().is_none() {
        if session.game.to_move() != session.human {
            session.robot_plays(true);
            continue;
        }
        match session.moves_at_hand()[..] {
            [only] if !only.is_removal() => {
                // Every other time, the stone is first put back.
                session.press(["SPACE SPACE", "SPACE ESC SPACE SPACE"][lone % 2]);
                session.game.play(only).unwrap();
                (session.cursor, lone) = (only.to, lone + 1);
            }
            ref moves => {
                session.human_plays(moves[0]);
                steered += 1;
            }
        }
    }
    assert!(lone > 1 && steered > 1, "{lone} and {steered}");
    session.finish(Level::One, true);
    session.check(&qleap);
}

#[test]
fn a_win_is_celebrated_for_a_few_seconds_or_until_a_key() {
    let qleap = Qleap::with_rom("builtin");
    for size in [Size::Six, Size::Eight] {
        let mut won = Session::start(&qleap, size, Level::One, Player::White);
        won.play_out(Level::Five, false);
        won.wait_for(BANNER);
        // The left of the screen, which has the board, from these lines.
        let board = |name: &str, lines: std::ops::Range<usize>| {
            let screen = qleap.sandbox.read(name);
            Vec::from_iter(lines.map(|y| screen[128 * y..][..92].to_vec()))
        };
        let pictures = "wait 40\nscreen-dump early\nwait 12\nscreen-dump later\n";
        let ending = |name| format!("wait 60\nscreen-dump {name}\n");
        let banner = BANNER.address();

        let whole = format!("{pictures}wait 40\nexpect-mem {banner} 255\nwait 60\n");
        qleap.run(&format!("{}{whole}{}", won.script, ending("whole")));
        assert!(board("early", 0..80) != board("later", 0..80));
        assert_ne!(qleap.sandbox.read("whole")[banner as usize - 0x20000], 255);

        // SPACE must not also start the next game.
        qleap.run(&format!("{}press SPACE\n{}", won.script, ending("skipped")));
        assert!(board("skipped", 0..256) == board("whole", 0..256));
    }
}

#[test]
fn the_robots_win_is_not_celebrated() {
    let qleap = Qleap::with_rom("builtin");
    let mut session = Session::start(&qleap, Size::Six, Level::Four, Player::Black);
    session.play_out(Level::One, false);
    assert_eq!(session.game.winner(), Some(Player::White));
    qleap.run(&(session.script + "wait 40\nscreen-dump lost\n"));
    let banner = BANNER.address() as usize - 0x20000;
    assert_ne!(qleap.sandbox.read("lost")[banner], 255);
}

#[test]
fn lint_finds_no_fault_in_a_win_over_level_6() {
    let sandbox = crate::guests::sandbox_with("konane");
    sandbox.write("konane.mdv", sandbox.read("a.mdv"));
    let qleap = Qleap {
        sandbox,
        rom: "builtin",
    };
    let mut session = Session::start(&qleap, Size::Six, Level::Six, Player::White);
    session.play_out(Level::Six, true);
    assert_eq!(session.game.winner(), Some(Player::White));
    let report = qleap
        .sandbox
        .run_script("a.mdv --lint", &(session.script + "wait 200\n"));
    crate::harness::assert_has(&report.succeeds(), &["pictures, the busiest", "No faults"]);
}

#[test]
fn a_whole_game_is_lost_to_level_5_on_the_large_board() {
    let qleap = Qleap::with_rom("builtin");
    let mut session = Session::start(&qleap, Size::Eight, Level::Five, Player::Black);
    session.finish(Level::One, true);
    assert_eq!(session.check(&qleap), Some(Player::White));
}

#[test]
fn hints_and_undos_leave_the_robot_choosing_as_the_host_does() {
    use {Player::*, Size::*};
    let qleap = Qleap::with_rom("builtin");
    for (size, level, human) in [
        (Six, Level::Four, Black),
        (Six, Level::Six, Black),
        (Six, Level::Six, White),
        (Eight, Level::Six, Black),
    ] {
        let mut session = Session::start(&qleap, size, level, human);
        if human == White {
            session.robot_plays(true);
        }
        for _ in 0..3 {
            session.human_plays(session.choice(Level::Two));
            session.robot_plays(true);
        }
        session.wait_for(turn_arrow(human));
        session.press("U");
        session.game.undo();
        session.cursor = session.game.undo().unwrap().from;
        session.press("H");
        let hint = session.choice(Level::Four);
        session.cursor = hint.from;
        session.human_plays(hint);
        session.finish(Level::Three, false);
        session.check(&qleap);
    }
}

#[test]
fn a_win_at_level_3_unlocks_level_6() {
    let qleap = Qleap::with_rom("builtin");
    let mut session = Session::start(&qleap, Size::Six, Level::Three, Player::White);
    session.finish(Level::Six, true);
    assert_eq!(session.game.winner(), Some(Player::White));
    session.wait_for(SETUP);
    session.press("1 6 SPACE ESC");
    session.script += "wait 200\n";
    assert!(qleap.run(&session.script).contains("level 6 v you"));
}

#[test]
fn level_6_is_locked_until_the_secret_word_is_typed() {
    for (keys, level) in [
        ("6", 2),
        ("5 RIGHT RIGHT", 1),
        ("A L O H 6", 2),
        ("A L A L O H A SPACE 1 6", 6),
    ] {
        let mut session = Session::at_title();
        session.press(&format!("SPACE {keys} SPACE"));
        session.wait_for(turn_arrow(Player::Black));
        session.press("ESC");
        let record = session.record(&Qleap::with_rom("builtin"));
        assert!(
            record.contains(&format!("level {level},")),
            "{keys}: {record}"
        );
    }
}

/// A script's keys wait for the guest to look at them, so this test works the keyboard itself.
#[test]
fn taps_count_once_while_the_game_is_not_looking_and_while_another_key_is_held() {
    use Key::*;
    let mut ql = Ql::at_title();

    // Most of these fall while a screen is being drawn. They start a game for two players.
    ql.tap(&[Space, Digit0, Space, Space, Space, Up, Down, Space], 1, 6);
    ql.run(150);
    ql.0.set_key(A, true);
    ql.tap(&[Down, Space], 4, 6);
    ql.0.set_key(A, false);
    ql.tap(&[Esc, Esc], 1, 6);
    ql.run(100);

    let [Message::Log(record)] = &ql.0.take_messages()[..] else {
        panic!("no record")
    };
    let record = String::from_utf8_lossy(record);
    assert!(
        record.starts_with("Konane 6x6, two players, ")
            && record.ends_with("unfinished: f1 e1 f3-f1"),
        "{record}"
    );
}

#[test]
fn the_rules_page_leads_back_to_the_title() {
    let mut session = Session::at_title();
    // The second joystick's right and fire.
    session.press("F3 F5");
    session.wait_until(TITLE, 0, 50);
    session.wait_until(RULES, 255, 50);
    session.press("ESC");
    session.wait_until(TITLE, 255, 50);
    Qleap::with_rom("builtin").run(&session.script);
}

#[test]
#[ignore = "needs third-party ROMs"]
fn a_whole_game_is_played_on_minerva_and_js() {
    for rom in ROMS {
        let qleap = Qleap::with_rom(rom);
        for (level, patient) in [(Level::Three, false), (Level::Six, true)] {
            let mut session = Session::start(&qleap, Size::Six, level, Player::Black);
            session.finish(Level::Four, patient);
            session.check(&qleap);
        }
    }
}

#[test]
#[ignore = "needs third-party ROMs"]
fn esc_returns_to_a_working_basic_after_call_and_after_exec_w() {
    let volume = Volume::read(&Cartridge::from_qlay(qleap_roms::KONANE).unwrap()).unwrap();
    let program = &volume.entries.last().unwrap().file;
    let exec_w = [
        File::data("boot", b"10 EXEC_W mdv1_konane\n".into()),
        program.clone(),
    ];
    let exec_w = Cartridge::from_files("konane", &exec_w).unwrap().to_qlay();

    for (cartridge, again) in [(qleap_roms::KONANE, "CALL base"), (&exec_w, "RUN")] {
        for rom in ROMS {
            let mut session = Session::at_title();
            for command in [again, "POKE 131072,77"] {
                session.press("ESC");
                session.script += &format!("wait 100\ntype \"{command}\\n\"\n");
                if command == again {
                    session.wait_for(TITLE);
                }
            }
            session.script += "wait-mem 131072 77 timeout 100\n";
            let qleap = Qleap::with_rom(rom);
            qleap.sandbox.write("konane.mdv", cartridge);
            qleap.run(&session.script);
        }
    }
}

#[test]
fn the_unlock_is_kept_on_the_cartridge() {
    let sandbox = Sandbox::new();
    sandbox.write("a.mdv", qleap_roms::KONANE);
    let run = |keys: &str| {
        let presses =
            String::from_iter(keys.split(' ').map(|it| format!("press {it}\nwait 100\n")));
        sandbox
            .run_script("a.mdv --write", &format!("wait 450\n{presses}wait 500"))
            .succeeds()
    };
    run("SPACE A L O H A");
    assert_has(&run("SPACE 6 SPACE ESC"), &["level 6,"]);
}
