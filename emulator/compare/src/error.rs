//! Why a file is not a QL frame.

use crate::frame::{HEIGHT, Rect, WIDTH};

/// The size of a 5K monitor.
pub const LIMIT: (usize, usize) = (5120, 2880);

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("cannot read it as a {0}: {1}; save or capture it again")]
    Unreadable(&'static str, String),
    #[error(
        "it is no PNG, BMP, JPEG, GIF or WebP, and has {0} bytes where a screen dump has 32768"
    )]
    Foreign(usize),
    #[error("it is {0}×{1}, and the limit is {most_x}×{most_y}", most_x = LIMIT.0, most_y = LIMIT.1)]
    TooLarge(usize, usize),
    #[error("it is {0}×{1}, so pixels are lost; capture it at {WIDTH}×{HEIGHT} or more")]
    TooSmall(usize, usize),
    #[error(
        "#{rgb:06X} at {x},{y} is no QL colour, and no QL picture was found; \
         give its place with --crop X,Y,W,H, or capture it again as a PNG with no shader"
    )]
    Colour { rgb: u32, x: usize, y: usize },
    #[error(
        "its {0}×{1} pixels fit no grid of {WIDTH}×{HEIGHT} in one palette; \
         capture the emulator's whole picture, or give its place with --crop X,Y,W,H"
    )]
    Grid(usize, usize),
    #[error("it may have a QL picture at {0} and another at {1}; choose one with --crop")]
    Several(Rect, Rect),
    #[error("it is {1}×{2}, so --crop {0} goes outside it")]
    Crop(Rect, usize, usize),
}
