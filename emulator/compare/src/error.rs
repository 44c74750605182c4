//! Why a file is not a QL frame.

use crate::frame::{HEIGHT, WIDTH};

/// The size of a 5K monitor.
pub const LIMIT: (usize, usize) = (5120, 2880);

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("cannot read it as a {0}: {1}")]
    Unreadable(&'static str, String),
    #[error("it is a JPEG, which smears pixels; capture it again as a PNG")]
    Jpeg,
    #[error("it is no PNG or BMP, and has {0} bytes where a screen dump has 32768")]
    Foreign(usize),
    #[error("it is {0}×{1}, and the limit is {most_x}×{most_y}", most_x = LIMIT.0, most_y = LIMIT.1)]
    TooLarge(usize, usize),
    #[error("it is {0}×{1}, so pixels are lost; capture it at {WIDTH}×{HEIGHT} or more")]
    TooSmall(usize, usize),
    #[error(
        "#{rgb:06X} at {x},{y} is no QL colour, and no bilinear enlargement explains the picture; \
         capture the emulator's picture alone, with no shader, resizing or lossy compression"
    )]
    Colour { rgb: u32, x: usize, y: usize },
    #[error(
        "its {0}×{1} pixels fit no grid of {WIDTH}×{HEIGHT} in one palette; \
         capture the emulator's whole picture and nothing else"
    )]
    Grid(usize, usize),
}
