use std::fs;
use std::path::PathBuf;

use qleap_host::{Computer, Launch, Settings};
use qleap_machine::Drive;
use tempfile::TempDir;

use super::*;

/// A menu at its first page, for Könane, in a folder of listings.
struct Bench {
    folder: TempDir,
    computer: Computer,
    menu: Menu,
    now: Instant,
}

impl Bench {
    fn with(listings: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for path in listings.iter().map(|it| folder.path().join(it)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "10 PRINT 1\n").unwrap();
        }
        let computer = Computer::start(Launch::default(), None, &mut Vec::new()).unwrap();
        let menu = Menu::home(&Scene::new(&computer, &Settings::default(), folder.path()));
        Self {
            folder,
            computer,
            menu,
            now: Instant::now(),
        }
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) -> Option<Action> {
        let settings = Settings::default();
        let scene = Scene::new(&self.computer, &settings, self.folder.path());
        let mut actions = events.into_iter();
        actions.find_map(|it| self.menu.handle(it, &scene, self.now))
    }

    /// A line feed is Enter, and `<` is Esc.
    fn press(&mut self, keys: &str) -> Option<Action> {
        self.send(keys.chars().map(|key| match key {
            '\n' => Event::Down(HostKey::Enter),
            '<' => Event::Down(HostKey::Escape),
            _ => Event::Text(key),
        }))
    }

    fn click(&mut self, item: usize, after: Duration) -> Option<Action> {
        let layout = Layout::of(&self.menu.page);
        let (x, y) = layout.panel.place(9, layout.first_row + item);
        let place = [x as i32, y as i32];
        self.now += after;
        self.send([true, false].map(|is_down| {
            let buttons = [is_down, false];
            Event::Pointer(Some(Pointer { place, buttons }))
        }))
    }

    fn label(&self) -> &str {
        &self.menu.page.items[self.menu.page.cursor].label
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

#[test]
fn a_file_is_found_through_folders_by_the_start_of_its_name() {
    let mut bench = Bench::with(&["art/a.bas", "games/Zap.bas", "games/Zork.bas", "go.bas"]);
    let Some(Action::Insert(drive, path)) = bench.press("2ga\nzo\n") else {
        panic!()
    };
    assert_eq!(
        (Some(drive), path),
        (Drive::mdv(2), bench.path("games/Zork.bas"))
    );
}

#[test]
fn the_same_initial_goes_round_its_names() {
    let mut bench = Bench::with(&["a.bas", "b1.bas", "b2.bas"]);
    bench.press("o");
    let labels = [0; 3].map(|_| {
        bench
            .press("b")
            .map_or(bench.label().to_owned(), |_| panic!())
    });
    assert_eq!(labels, ["b1.bas", "b2.bas", "b1.bas"]);
}

#[test]
fn enter_alone_never_ejects_and_never_takes_a_whole_folder() {
    for way_in in ["1", "1<", "d", "d1", "o"] {
        let mut bench = Bench::with(&[]);
        fs::create_dir(bench.path("empty")).unwrap();
        assert!(
            bench
                .press(&format!("{way_in}{}", "\n".repeat(9)))
                .is_none(),
            "{way_in}"
        );
    }
    assert!(matches!(
        Bench::with(&[]).press("d1x"),
        Some(Action::Eject(_))
    ));
}

#[test]
fn going_back_or_up_finds_the_cursor_where_it_was() {
    let mut bench = Bench::with(&["a/a.bas", "b/b.bas"]);
    bench.press("ob\n.\n");
    assert_eq!(bench.label(), "b/");
    bench.press("<a<");
    assert_eq!(bench.label(), "ROM, RAM and cards...");
    assert!(matches!(bench.press("<"), Some(Action::Resume)));
}

#[test]
fn a_double_click_on_a_folder_opens_nothing_in_it() {
    let mut bench = Bench::with(&["a/a.bas"]);
    bench.click(0, DOUBLE_CLICK);
    bench.click(2, Duration::ZERO);
    assert!(bench.click(2, DOUBLE_CLICK / 2).is_none());
    let Some(Action::Start(launch)) = bench.click(2, DOUBLE_CLICK) else {
        panic!()
    };
    assert_eq!(launch.media[0].path(), bench.path("a/a.bas"));
}

#[test]
fn the_wheel_scrolls_a_long_list_to_both_ends() {
    let names = Vec::from_iter((10..60).map(|it| format!("{it}.bas")));
    let mut bench = Bench::with(&Vec::from_iter(names.iter().map(String::as_str)));
    bench.press("o");
    let rows = Layout::of(&bench.menu.page).rows;
    bench.send([Event::Wheel(1); 30]);
    assert_eq!(bench.menu.top + rows, bench.menu.page.items.len());
    bench.send([Event::Wheel(-1); 30]);
    assert_eq!((bench.menu.top, bench.label()), (0, "10.bas"));
}

#[test]
fn any_keys_and_clicks_leave_a_page_that_fits_with_its_cursor_in_sight() {
    use HostKey::{Down, End, Enter, Escape, Home, PageDown, PageUp, Up};
    let mut random = fastrand::Rng::with_seed(17);
    let long = format!("{}.bas", "é".repeat(110));
    let mut bench = Bench::with(&[&long, "a/b/c.bas", "\x1B[2J.bas"]);
    for _ in 0..1500 {
        let event = match random.u8(..8) {
            0..3 => Event::Down(
                random
                    .choice([Down, End, Enter, Escape, Home, PageDown, PageUp, Up])
                    .unwrap(),
            ),
            3..6 => Event::Text(
                random
                    .choice("oedalph1289İ".chars().collect::<Vec<_>>())
                    .unwrap(),
            ),
            6 => Event::Wheel(random.i32(-2..3)),
            _ => Event::Pointer(Some(Pointer {
                place: [random.i32(-50..600), random.i32(-50..300)],
                buttons: [random.bool(), false],
            })),
        };
        bench.send([event]);
        let page = &bench.menu.page;
        // The rest of this computer's files are no part of the test.
        if page.items.iter().any(|it| it.label == "../")
            && !page.title.contains(bench.folder.path().to_str().unwrap())
        {
            bench.press("<");
        }
        let (menu, layout) = (&bench.menu, Layout::of(&bench.menu.page));
        assert!(layout.panel.lines <= crate::canvas::Panel::MOST_LINES);
        assert!((menu.top..menu.top + layout.rows.max(1)).contains(&menu.page.cursor));
        if random.u8(..16) == 0 {
            menu.draw(&mut Canvas::new(&bench.computer.session.machine.picture()));
        }
    }
}
