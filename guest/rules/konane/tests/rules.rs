//! The rules and the computer players, through the public API.

use konane_rules::{Game, Level, Move, MoveError, Search, Size};

fn after(size: Size, moves: &str) -> Game {
    let mut game = Game::new(size);
    for text in moves.split_whitespace() {
        game.play(text.parse().unwrap()).unwrap();
    }
    game
}

fn legal(game: &Game) -> Vec<String> {
    let mut moves: Vec<_> = game.legal_moves().iter().map(Move::to_string).collect();
    moves.sort();
    moves
}

/// Every position of a game that `level` plays against itself.
fn positions(size: Size, level: Level, seed: u32) -> impl Iterator<Item = Game> {
    std::iter::successors(Some(Game::new(size)), move |game| {
        let mut next = game.clone();
        next.play(Search::new(game, level, seed)?.finish()).unwrap();
        Some(next)
    })
}

#[test]
fn move_sequences_match_the_reference_counts() {
    let six = [4, 12, 28, 156, 668, 4192, 22_676, 162_288, 1_030_412];
    let eight = [4, 12, 28, 172, 892, 7124, 52_044, 508_088, 4_633_660];
    for (size, counts) in [(Size::Six, six), (Size::Eight, eight)] {
        assert_eq!(
            std::array::from_fn(|depth| Game::new(size).perft(depth as u8 + 1)),
            counts
        );
    }
}

#[test]
fn the_opening_removes_a_corner_or_centre_stone_and_then_its_neighbour() {
    assert_eq!(legal(&Game::new(Size::Six)), ["a6", "c4", "d3", "f1"]);
    assert_eq!(legal(&Game::new(Size::Eight)), ["a8", "d5", "e4", "h1"]);
    assert_eq!(legal(&after(Size::Six, "f1")), ["e1", "f2"]);
    assert_eq!(
        legal(&after(Size::Six, "C4 d4")),
        ["a4-c4", "c2-c4", "c6-c4"]
    );
}

#[test]
fn bad_moves_are_refused() {
    for text in ["", "c", "c9", "i1", "c4-", "c4c6", "c4-c6-c8", "é4"] {
        assert_eq!(text.parse::<Move>(), Err(MoveError::Notation), "{text}");
    }
    let mut game = after(Size::Six, "c4 d4");
    for text in ["c6", "f4-d4", "a2-c4", "c8-c4"] {
        assert_eq!(
            game.play(text.parse().unwrap()),
            Err(MoveError::Illegal),
            "{text}"
        );
    }
}

#[test]
fn counts_agree_with_move_lists_and_undo_restores_the_board() {
    for (seed, size) in (0..40).zip([Size::Six, Size::Eight].into_iter().cycle()) {
        let games: Vec<_> = positions(size, Level::One, seed).collect();
        let mut undone = games.last().unwrap().clone();
        assert_eq!(undone.winner(), Some(undone.to_move().opponent()));
        for game in games.iter().rev() {
            assert!(
                size.squares()
                    .all(|square| undone.stone(square) == game.stone(square))
            );
            if !game.is_opening() {
                assert_eq!(
                    usize::from(game.jump_count(game.to_move())),
                    undone.legal_moves().len()
                );
            }
            undone.undo();
        }
    }
}

#[test]
fn pausing_does_not_change_the_choice() {
    for (&level, slice) in Level::ALL.iter().zip([1, 2, 3, 7, 50, 6]) {
        for game in positions(Size::Eight, level, 7).filter(|game| game.winner().is_none()) {
            let mut search = Search::new(&game, level, 7).unwrap();
            let paused = std::iter::repeat_with(|| search.run(slice))
                .flatten()
                .next();
            assert_eq!(paused, Search::new(&game, level, 7).map(Search::finish));
        }
    }
}

#[test]
fn consecutive_seeds_spread_over_the_removals() {
    let game = Game::new(Size::Six);
    for &removal in game.legal_moves().iter() {
        let chooses =
            |&seed: &u32| Search::new(&game, Level::Two, seed).unwrap().finish() == removal;
        let count = (0..400).filter(chooses).count();
        assert!((70..130).contains(&count), "{removal}: {count} of 400");
    }
}
