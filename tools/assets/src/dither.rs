//! Ordered dithering, which unlike error diffusion holds still from one frame of a sheet to the next.

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// The colour of the mode, or the transparency, that stands for this one at this place.
pub(crate) fn pixel(
    [red, green, blue, alpha]: [u8; 4],
    x: usize,
    y: usize,
    has_blue: bool,
) -> [u8; 4] {
    // Neighbouring pixels mix as light, and a PNG's numbers are not proportional to that.
    let [red, green, blue] = [red, green, blue].map(|level| (f32::from(level) / 255.0).powf(2.2));
    let is_lit = |light| light > (f32::from(BAYER[y % 4][x % 4]) + 0.5) / 16.0;
    let [red, green, blue] = match has_blue {
        true => [red, green, blue].map(is_lit),
        false => {
            // With no blue to be had, a dim grey stands for it.
            let [red, green] = [red, green].map(|light| is_lit(light.max(blue / 4.0)));
            [red, green, red && green]
        }
    };
    [red, green, blue, alpha >= 128].map(|is_full| if is_full { 255 } else { 0 })
}
