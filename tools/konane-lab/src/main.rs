//! Könane on the host: move counts, the QL's computer players, their matches and book, and the game's art.

mod art;
mod book;
mod matches;
mod solver;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Parser;
use konane_rules::{Game, Level, Move, Search, Size};

use matches::Entrant;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Count the move sequences from the full board
    Perft {
        /// 6 or 8
        #[arg(value_parser = parse_size)]
        size: Size,
        /// Moves in a sequence, the two removals included
        depth: u8,
    },
    /// Answer each line `SIZE LEVEL SEED [MOVE...]` with the move that the QL would play
    Engine,
    /// Play a match with colours alternating, and count the first player's wins
    Match {
        /// 6 or 8
        #[arg(value_parser = parse_size)]
        size: Size,
        /// A level, or `baseline`
        #[arg(value_parser = parse_entrant)]
        first: Entrant,
        /// A level, or `baseline`
        #[arg(value_parser = parse_entrant)]
        second: Entrant,
        /// How many games to play
        #[arg(long, default_value_t = 400)]
        games: u32,
        /// The first game's seed. Each game after it has the next
        #[arg(long, default_value_t = 0)]
        first_seed: u32,
    },
    /// Generate level 6's book
    Book {
        /// Where to write it
        #[arg(default_value = "guest/rules/konane/src/book.bin")]
        file: PathBuf,
    },
    /// Play level 6 as White on the 6×6 board against every sequence of Black's moves
    Prove,
    /// Generate the game's PNG sources
    Art {
        /// Where to write them
        #[arg(default_value = "guest/konane/art")]
        folder: PathBuf,
    },
}

fn main() -> std::process::ExitCode {
    let outcome = match Command::parse() {
        Command::Perft { size, depth } => {
            println!("{}", Game::new(size).perft(depth));
            Ok(())
        }
        Command::Engine => engine(),
        Command::Match {
            size,
            first,
            second,
            games,
            first_seed,
        } => {
            let [black, white] = matches::play(size, first, second, first_seed, games);
            let wins = black + white;
            println!("{wins} of {games} won: {black} as Black, {white} as White");
            Ok(())
        }
        Command::Book { file } => book::generate().and_then(|entries| {
            std::fs::write(&file, entries.as_flattened())
                .with_context(|| format!("cannot write {}", file.display()))
        }),
        Command::Prove => book::prove()
            .map(|positions| println!("White wins every game, through {positions} positions")),
        Command::Art { folder } => art::write(&folder),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("konane-lab: {error:#}");
            2.into()
        },
        |()| 0.into(),
    )
}

fn parse_size(text: &str) -> Result<Size> {
    match text {
        "6" => Ok(Size::Six),
        "8" => Ok(Size::Eight),
        _ => bail!("the size must be 6 or 8, not {text:?}"),
    }
}

fn parse_level(text: &str) -> Result<Level> {
    (text.parse().ok().and_then(Level::new))
        .with_context(|| format!("the level must be 1 to {}, not {text:?}", Level::ALL.len()))
}

fn parse_entrant(text: &str) -> Result<Entrant> {
    match text {
        "baseline" => Ok(Entrant::Baseline),
        _ => parse_level(text).map(Entrant::Level),
    }
}

/// The game after a legal move.
fn after(game: &Game, next: Move) -> Game {
    let mut game = game.clone();
    game.play(next).expect("the move is legal");
    game
}

fn engine() -> Result<()> {
    for (number, line) in (1..).zip(io::stdin().lines()) {
        let line = line.with_context(|| format!("line {number}"))?;
        let words: Vec<_> = line
            .trim_start_matches('\u{feff}')
            .split_whitespace()
            .collect();
        if !words.is_empty() {
            let choice = choose(&words).with_context(|| format!("line {number}"))?;
            let answer = choice.map_or("none".into(), |choice| choice.to_string());
            writeln!(io::stdout(), "{answer}")?;
        }
    }
    Ok(())
}

fn choose(words: &[&str]) -> Result<Option<Move>> {
    let [size, level, seed, moves @ ..] = words else {
        bail!("expected SIZE LEVEL SEED [MOVE...]")
    };
    let mut game = Game::new(parse_size(size)?);
    let level = parse_level(level)?;
    let seed = seed
        .parse()
        .with_context(|| format!("the seed must be 0 to {}, not {seed:?}", u32::MAX))?;
    for text in moves {
        text.parse()
            .and_then(|next| game.play(next))
            .with_context(|| format!("{text:?}"))?;
    }
    Ok(Search::new(&game, level, seed).map(Search::finish))
}
