//! Objects that move over a backdrop, which is kept for them.

mod backdrop;
mod composer;
mod figure;
mod object;
mod painter;

pub use backdrop::Backdrop;
pub use figure::{Figure, Figures};
pub use object::Object;

use crate::{Canvas, Ql, Rect};
use backdrop::Patch;
use painter::Slot;

/// With more tiles changed than this for one picture, the whole backdrop is painted.
const MOST_CHANGES: usize = 8;
/// So many take well under a frame, which could otherwise go uncounted.
const PATCHES_AT_ONCE: usize = 16;

/// What has to be painted again on one of the screens.
#[derive(Clone, Copy)]
struct Stains<const OBJECTS: usize> {
    /// Unless the screen is of this age, that is everything.
    age: Option<u8>,
    of_objects: ([Patch; OBJECTS], usize),
    of_tiles: ([Patch; MOST_CHANGES], usize),
}

/// A part of the screen with a [`Backdrop`], and up to 255 [`Object`]s that are clipped to it.
///
/// ```ignore
/// let mut stage: Stage<16> = Stage::new(Backdrop::tiles(tiles, FIELD, map.tiles));
/// stage.objects[0] = Object::new(ships.frame(0), 240, 200);
/// loop {
///     stage.objects[0].x += 4 * ql.keyboard.stick(Joystick::Cursor).x;
///     stage.show(&mut ql);
/// }
/// ```
pub struct Stage<'a, const OBJECTS: usize> {
    /// Change them as you like between pictures.
    pub objects: [Object<'a>; OBJECTS],
    backdrop: Backdrop<'a>,
    /// A slot for each object, the deepest first.
    order: [Slot; OBJECTS],
    /// Each object's, when that was worked out.
    depths: [i16; OBJECTS],
    stains: [Stains<OBJECTS>; 2],
    /// With one screen, the objects as it shows them.
    shown: Option<[Object<'a>; OBJECTS]>,
}

impl<'a, const OBJECTS: usize> Stage<'a, OBJECTS> {
    /// A stage with no object on it yet.
    pub fn new(backdrop: Backdrop<'a>) -> Self {
        const { assert!(0 < OBJECTS && OBJECTS < 256) };
        let stains = Stains {
            age: None,
            of_objects: ([Patch::default(); _], 0),
            of_tiles: ([Patch::default(); _], 0),
        };
        Self {
            objects: [Object::NONE; _],
            backdrop,
            order: core::array::from_fn(Slot::new),
            depths: [0; _],
            stains: [stains; 2],
            shown: None,
        }
    }

    /// What is behind the objects.
    pub fn backdrop(&self) -> &Backdrop<'a> {
        &self.backdrop
    }

    /// Changes a tile. Panics if the backdrop has no such place, or its sheet no such frame.
    #[track_caller]
    pub fn set_tile(&mut self, column: u8, row: u8, frame: u8) {
        let area = self.backdrop.set(column, row, frame);
        self.repaint(area);
    }

    /// Has a part of the stage painted again, after something else has been drawn over it.
    #[inline(never)]
    pub fn repaint(&mut self, area: Rect) {
        let Some(patch) = self.backdrop.patch(area) else {
            return;
        };
        for Stains {
            age,
            of_tiles: (patches, count),
            ..
        } in &mut self.stains
        {
            match patches.get_mut(*count) {
                Some(next) => (*next, *count) = (patch, *count + 1),
                None => *age = None,
            }
        }
    }

    /// Draws the objects where they now are, and [shows](Ql::show) the picture.
    ///
    /// With two screens it draws them all. With one, it redraws only around those that have
    /// changed, from the top down: they never flicker, but each takes about three times as long.
    pub fn show(&mut self, ql: &mut Ql) {
        if ql.has_two_screens() {
            self.show_all(ql);
        } else if self.shown.is_some() && self.knows(&ql.screen) {
            self.sort();
            ql.show();
            self.draw_changes(ql);
        } else {
            self.show_all(ql);
            self.shown = Some(self.objects);
        }
    }

    /// As [`show`](Self::show) does with two screens. A program that calls only this is 4K smaller,
    /// but on one screen its objects flicker.
    pub fn show_all(&mut self, ql: &mut Ql) {
        self.sort();
        if self.shown.is_some() {
            self.shown = None;
            self.stains.iter_mut().for_each(|it| it.age = None);
        }
        if !self.knows(&ql.screen) {
            ql.change_screen(|ql| self.paint_afresh(&mut ql.screen));
        }
        self.draw_all(&mut ql.screen);
        ql.show();
    }

    /// Whether the screen is as the stage left it.
    fn knows(&self, screen: &Canvas) -> bool {
        assert!(screen.area == Rect::SCREEN);
        self.stains[usize::from(screen.page.is_second)].age == Some(screen.page.age)
    }

    #[inline(never)]
    fn sort(&mut self) {
        if self
            .objects
            .iter()
            .zip(&self.depths)
            .any(|(object, &depth)| object.depth != depth)
        {
            self.objects
                .iter()
                .zip(&mut self.depths)
                .for_each(|(object, depth)| *depth = object.depth);
            // SAFETY: here and below, the order has a slot for each object and no other.
            unsafe { painter::sort(&mut self.order, &self.objects) };
        }
    }

    #[inline(never)]
    fn paint_afresh(&mut self, screen: &mut Canvas) {
        // SAFETY: the screen has all of any backdrop.
        unsafe {
            self.backdrop
                .paint(screen, self.backdrop.patch(Rect::SCREEN).as_slice())
        };
        let stains = &mut self.stains[usize::from(screen.page.is_second)];
        (stains.age, stains.of_objects.1, stains.of_tiles.1) = (Some(screen.page.age), 0, 0);
    }

    #[inline(never)]
    fn draw_all(&mut self, screen: &mut Canvas) {
        let Stains {
            of_objects: (patches, count),
            of_tiles,
            ..
        } = &mut self.stains[usize::from(screen.page.is_second)];
        // SAFETY: the screen has all of any backdrop, and there is a patch for each object.
        unsafe {
            for patches in patches[..*count].chunks(PATCHES_AT_ONCE) {
                self.backdrop.paint(screen, patches);
            }
            if let changes @ 1.. = core::mem::take(&mut of_tiles.1) {
                self.backdrop.paint(screen, &of_tiles.0[..changes]);
            }
            *count = painter::draw(
                &mut screen.part(self.backdrop.area),
                &self.order,
                &self.objects,
                &self.backdrop,
                patches.as_mut_ptr(),
            );
        }
    }

    #[inline(never)]
    fn draw_changes(&mut self, ql: &mut Ql) {
        let Self {
            objects,
            backdrop,
            order,
            stains: [stains, _],
            shown: Some(shown),
            ..
        } = self
        else {
            return;
        };
        let mut compose = |area: Option<Patch>| {
            // SAFETY: the patches come from the backdrop.
            area.inspect(|&patch| unsafe {
                composer::compose(&mut ql.screen, patch, order, objects, backdrop)
            });
        };
        // The top line of each change, in order, with its object.
        let (mut changed, mut count) = ([(0, Slot::new(0)); OBJECTS], 0);
        for &slot in order.iter() {
            let (old, new) = unsafe { (slot.of(shown), slot.of(objects)) };
            if old != new {
                let (top, mut place) = (old.y.min(new.y), count);
                while place > 0 && changed[place - 1].0 > top {
                    (changed[place], place) = (changed[place - 1], place - 1);
                }
                (changed[place], count) = ((top, slot), count + 1);
            }
        }
        for &(_, slot) in &changed[..count] {
            let (old, new) = unsafe { (slot.of(shown), slot.of(objects)) };
            if old.touches(new) {
                compose(backdrop.patch(old.area().union(new.area())));
            } else {
                [old, new]
                    .into_iter()
                    .for_each(|it| compose(backdrop.patch(it.area())));
            }
        }
        let changes = core::mem::take(&mut stains.of_tiles.1);
        stains.of_tiles.0[..changes]
            .iter()
            .for_each(|&it| compose(Some(it)));
        *shown = *objects;
    }
}
