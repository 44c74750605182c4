//! Objects that move over a backdrop, which is kept for them.

mod backdrop;
mod composer;
mod figure;
mod object;
mod painter;

pub use backdrop::Backdrop;
pub use figure::{Figure, Figures, PackedFigures};
pub use object::Object;

use crate::{Ql, Rect};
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
        // SAFETY: here and below, the order has a slot for each object and no other.
        unsafe { painter::sort(&mut self.order, &self.objects) };
        let (page, has_two_screens) = (ql.screen.page, ql.has_two_screens());
        assert!(ql.screen.area == Rect::SCREEN);
        if self.stains[usize::from(page.is_second)].age != Some(page.age)
            || self.shown.is_some() == has_two_screens
        {
            ql.change_screen(|ql| self.draw_afresh(ql));
            ql.show();
        } else if has_two_screens {
            self.draw_all(ql);
            ql.show();
        } else {
            ql.show();
            self.draw_changes(ql);
        }
    }

    #[inline(never)]
    fn draw_afresh(&mut self, ql: &mut Ql) {
        let (page, has_two_screens) = (ql.screen.page, ql.has_two_screens());
        if self.shown.is_some() == has_two_screens {
            self.stains.iter_mut().for_each(|it| it.age = None);
        }
        // SAFETY: the screen has all of any backdrop.
        unsafe {
            self.backdrop
                .paint(&mut ql.screen, self.backdrop.patch(Rect::SCREEN).as_slice())
        };
        let stains = &mut self.stains[usize::from(page.is_second)];
        (stains.age, stains.of_objects.1, stains.of_tiles.1) = (Some(page.age), 0, 0);
        self.shown = (!has_two_screens).then_some(self.objects);
        self.draw_all(ql);
    }

    #[inline(never)]
    fn draw_all(&mut self, ql: &mut Ql) {
        let Stains {
            of_objects: (patches, count),
            of_tiles,
            ..
        } = &mut self.stains[usize::from(ql.screen.page.is_second)];
        // SAFETY: the screen has all of any backdrop, and there is a patch for each object.
        unsafe {
            for patches in patches[..*count].chunks(PATCHES_AT_ONCE) {
                self.backdrop.paint(&mut ql.screen, patches);
            }
            if let changes @ 1.. = core::mem::take(&mut of_tiles.1) {
                self.backdrop.paint(&mut ql.screen, &of_tiles.0[..changes]);
            }
            *count = painter::draw(
                &mut ql.screen.within(self.backdrop.area),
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
        let top = |index: usize| objects[index].y.min(shown[index].y);
        let (mut changed, mut count) = ([0; OBJECTS], 0);
        for index in (0..OBJECTS).filter(|&it| objects[it] != shown[it]) {
            let place = changed[..count].partition_point(|&it| top(usize::from(it)) <= top(index));
            changed.copy_within(place..count, place + 1);
            (changed[place], count) = (index as u8, count + 1);
        }
        for index in changed[..count].iter().map(|&it| usize::from(it)) {
            let (old, new) = (&shown[index], &objects[index]);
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
