//! Changes a part of the only screen without flicker, by making it in memory and copying that.

use core::cell::UnsafeCell;

use super::Object;
use super::backdrop::{Backdrop, Patch, TILE_WIDTH};
use super::painter::{self, Slot};
use crate::{Canvas, Rect};

/// Enough for a sprite of 32 pixels square that has moved a little.
const WORDS: u16 = 640;

struct Scratch(UnsafeCell<[u16; WORDS as usize]>);

// SAFETY: a program has one thread, and only `compose` uses it.
unsafe impl Sync for Scratch {}

static SCRATCH: Scratch = Scratch(UnsafeCell::new([0; _]));

/// # Safety
/// The slots are those of the objects, and the patch is the backdrop's.
#[inline(never)]
pub(super) unsafe fn compose<const OBJECTS: usize>(
    screen: &mut Canvas,
    patch: Patch,
    order: &[Slot; OBJECTS],
    objects: &[Object],
    backdrop: &Backdrop,
) {
    let (mut rest, whole) = (backdrop.area_of(patch), backdrop.area);
    let left = (rest.x - whole.x) & -TILE_WIDTH;
    let width =
        ((rest.right() - whole.x - left + TILE_WIDTH - 1) & -TILE_WIDTH).min(whole.width - left);
    let most_lines = (8 * WORDS / width as u16) as i16;
    while let part @ Rect { height: 1.., .. } = (Rect {
        height: rest.height.min(most_lines),
        ..rest
    }) {
        let (mut near, mut count) = (*order, 0);
        for &slot in order {
            let object = unsafe { slot.of(objects) };
            let is_above =
                |figure: super::Figure| object.y.saturating_add(figure.height()) <= part.y;
            if object.y < part.bottom()
                && !object.figure.is_none_or(is_above)
                && object.area().touches(part)
            {
                near[count % OBJECTS] = slot;
                count += 1;
            }
        }
        // SAFETY: the canvas reaches the edges of the patch's tiles.
        unsafe {
            let mut canvas = Canvas::new(
                &mut *SCRATCH.0.get(),
                Rect {
                    x: whole.x + left,
                    width,
                    ..part
                },
            );
            backdrop.paint(&mut canvas, backdrop.patch(part).as_slice());
            let mut unwanted = core::mem::MaybeUninit::<[Patch; OBJECTS]>::uninit();
            painter::draw(
                &mut canvas,
                &near[..count],
                objects,
                backdrop,
                unwanted.as_mut_ptr().cast(),
            );
            screen.copy_part(&canvas, part, part.x, part.y);
        }
        (rest.y, rest.height) = (part.bottom(), rest.height - part.height);
    }
}
