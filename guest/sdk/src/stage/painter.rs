//! Draws objects on a canvas. `stage.s` runs their code, and the canvas clips those at an edge.

use super::Object;
use super::backdrop::{Backdrop, Patch};
use crate::{Canvas, clock};

unsafe extern "C" {
    fn ql_figures(
        count: usize,
        stride: usize,
        view: &[i16; 4],
        order: *const u16,
        patches: *mut Patch,
        objects: *const Object,
        target: *mut u16,
    ) -> u32;
}

/// So many take well under a frame, which could otherwise go uncounted.
const AT_ONCE: usize = 16;

/// An object's distance in bytes from the first, which `stage.s` needs no multiplication for.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Slot(u16);

impl Slot {
    pub const fn new(index: usize) -> Self {
        Self((index * size_of::<Object>()) as u16)
    }

    /// # Safety
    /// It is the slot of one of these.
    #[inline(always)]
    pub unsafe fn of<'a, 'f>(self, objects: &'a [Object<'f>]) -> &'a Object<'f> {
        unsafe { &*objects.as_ptr().byte_offset(self.0.cast_signed().into()) }
    }
}

/// Puts the deepest first. It is quick when they are nearly in order already.
///
/// # Safety
/// The slots are those of the objects.
#[inline(never)]
pub(super) unsafe fn sort(order: &mut [Slot], objects: &[Object]) {
    let rank = |slot: Slot| (!unsafe { slot.of(objects) }.depth, slot.0);
    for end in 1..order.len() {
        let (slot, mut place) = (order[end], end);
        while place > 0 && rank(order[place - 1]) > rank(slot) {
            order[place] = order[place - 1];
            place -= 1;
        }
        order[place] = slot;
    }
}

/// Gives the count of patches that it has written. They are the backdrop's if the canvas has its area.
///
/// # Safety
/// The slots are those of the objects, and there is a patch for each.
pub(super) unsafe fn draw(
    canvas: &mut Canvas,
    mut order: &[Slot],
    objects: &[Object],
    backdrop: &Backdrop,
    patches: *mut Patch,
) -> usize {
    let (area, mut count) = (canvas.area, 0);
    let view = [area.x >> 3, area.y, area.width >> 3, area.height];
    while !order.is_empty() {
        unsafe {
            let (asked, stride) = (order.len().min(AT_ONCE), 2 * usize::from(canvas.stride));
            let answer = ql_figures(
                asked,
                stride,
                &view,
                order.as_ptr().cast(),
                patches.add(count),
                objects.as_ptr(),
                canvas.words.as_mut_ptr(),
            );
            let (left, bytes) = (answer as usize >> 16, usize::from(answer as u16));
            count += bytes / size_of::<Patch>();
            order = order.get_unchecked(asked - left..);
            if let (1.., [slot, rest @ ..]) = (left, order) {
                let object = slot.of(objects);
                if let (Some(figure), Some(patch)) = (object.figure, backdrop.patch(object.area()))
                {
                    canvas.draw(figure.sprite(), object.x, object.y);
                    patches.add(count).write(patch);
                    count += 1;
                }
                order = rest;
            }
        }
        clock::glance();
    }
    count
}
