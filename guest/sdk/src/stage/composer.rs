//! Changes a part of the only screen without flicker, by making it in memory and copying that.

use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::slice;

use super::Object;
use super::backdrop::{Backdrop, Patch, TILE_WIDTH};
use super::painter::{self, Slot};
use crate::product::product;
use crate::{Canvas, Rect};

/// Enough for a sprite of 32 pixels square that has moved a little, or a few small ones together.
const WORDS: u16 = 1024;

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
    let (area, whole) = (backdrop.area_of(patch), backdrop.area);
    let left = (area.x - whole.x) & -TILE_WIDTH;
    let width = ((area.x + area.width - whole.x - left + TILE_WIDTH - 1) & -TILE_WIDTH)
        .min(whole.width - left);
    let (stride, mut rest) = (width as u16 / 8, Some(patch));
    while let Some((patch, more)) = rest.map(|it| Backdrop::split(it, WORDS / stride)) {
        let part = backdrop.area_of(patch);
        let (mut near, mut count) = (MaybeUninit::<[Slot; OBJECTS]>::uninit(), 0);
        let (near, mut unwanted) = (
            near.as_mut_ptr().cast::<Slot>(),
            MaybeUninit::<[Patch; OBJECTS]>::uninit(),
        );
        // SAFETY: there is room for every slot, and the canvas reaches the edges of the patch's tiles.
        unsafe {
            let tiles = Rect {
                x: whole.x + left,
                width,
                ..part
            };
            let mut all = tiles;
            for &slot in order.iter().filter(|it| it.of(objects).reaches(part)) {
                near.add(count).write(slot);
                count += 1;
                if count > 1 {
                    all = widened(all, slot.of(objects), backdrop);
                }
            }
            // An object that is wholly on the canvas is drawn much the quickest.
            if count > 1 {
                all = widened(all, near.read().of(objects), backdrop);
            }
            let area = if product(all.width as u16 / 8, all.height as u16) <= WORDS.into() {
                all
            } else {
                tiles
            };
            let mut canvas = Canvas {
                words: &mut *SCRATCH.0.get(),
                area,
                stride: area.width as u16 / 8,
                page: Default::default(),
            };
            backdrop.paint(&mut canvas, &[patch]);
            painter::draw(
                &mut canvas,
                slice::from_raw_parts(near, count),
                objects,
                backdrop,
                unwanted.as_mut_ptr().cast(),
            );
            screen.copy_words(
                canvas.words.as_ptr().add(canvas.word_at(part.x, part.y)),
                canvas.stride,
                part,
            );
        }
        rest = more;
    }
}

/// The words that hold both a rectangle and as much of an object as is on the stage.
#[inline(never)]
fn widened(area: Rect, object: &Object, backdrop: &Backdrop) -> Rect {
    backdrop
        .patch(object.area())
        .map_or(area, |it| area.union(backdrop.area_of(it)))
}
