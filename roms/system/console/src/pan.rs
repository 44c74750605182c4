//! SD.PAN and its kin, which move a window's picture sideways.

use crate::area::Area;
use crate::mode::{is_mode_8, whole_pixels};
use crate::window::{Window, area_fill};

unsafe extern "C" {
    safe fn area_shift(window: u32, area: &Area, distance: i32);
}

/// Moves a part right, or left if the distance is negative.
pub fn pan(window: Window, part: u8, distance: i16) {
    let area = window.part(part);
    let distance = whole_pixels(distance).max(-area.width).min(area.width);
    let kept = area.columns(distance, area.width + distance);
    area_shift(window.0, &kept, distance.into());

    // On Sinclair's ROMs the paper's stipple moves in with the picture, but for whole longs of it.
    let paper = window.pmask().get();
    let (unit, odd_pixels) = if is_mode_8() {
        (2, 0x3333_3333)
    } else {
        (1, 0x5555_5555)
    };
    let moved = match distance & unit {
        0 => paper,
        _ => (paper & odd_pixels) << unit | paper >> unit & odd_pixels,
    };
    let in_longs = |units: i16| units & !15;
    let (gap, still) = if distance < 0 {
        let end = in_longs(area.x + area.width + 15) - area.x;
        let start = end - in_longs(-distance);
        (
            area.columns(area.width + distance, area.width),
            area.columns(start, end),
        )
    } else {
        let end = in_longs(area.x) - area.x + in_longs(distance);
        (area.columns(0, distance), area.columns(0, end))
    };
    area_fill(window.0, &gap, moved);
    if moved != paper {
        area_fill(window.0, &still, paper);
    }
}
