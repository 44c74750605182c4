//! Könane's rules and computer players. The same code runs on the QL and on the host, and
//! chooses the same moves on both.
//!
//! ```
//! use konane_rules::{Game, Level, Search, Size};
//!
//! let mut game = Game::new(Size::Six);
//! game.play("a6".parse()?)?;
//! game.play("b6".parse()?)?;
//! let reply = Search::new(&game, Level::Three, 1984).expect("Black can move").finish();
//! assert_eq!(reply.to_string(), "a4-a6");
//! # Ok::<(), konane_rules::MoveError>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod board;
#[doc(hidden)]
pub mod book;
mod game;
mod level;
mod negamax;
mod position;
mod prover;
mod search;

pub use board::{Move, MoveError, Player, Size, Square};
pub use game::{Game, Moves};
pub use level::Level;
pub use search::Search;
