//! Moves, animated: a stone arcs over each one that it takes, which then shatters.

use konane_rules::{Move, Square};
use ql_sdk::{Canvas, Rect};

use crate::assets;
use crate::board::{Board, Tile};
use crate::console::Console;
use crate::patches::LIFT;

impl Board<'_> {
    pub fn animate(&mut self, console: &mut Console, played: Move) {
        if played.is_removal() {
            self.shatter(console, played.from);
        }
        let mut from = played.from;
        while from != played.to {
            let captured = from.towards(played.to);
            let to = captured.towards(played.to);
            self.jump(console, from, to);
            self.shatter(console, captured);
            from = to;
        }
    }

    fn jump(&mut self, console: &mut Console, from: Square, to: Square) {
        let (start, end) = (self.area(from), self.area(to));
        let stone = self.flying_stone(from.owner());
        console.play(assets::LEAP);
        self.set(console, from, Tile::Hollow);
        let mut backdrop = Canvas::new(self.patches.backdrop, raised(start.union(end)));
        backdrop.copy(&console.ql.screen);
        console.ql.screen.draw(stone, start.x, start.y);

        // A step across is one screen word.
        let steps = start.width / 4;
        let mut last = start;
        console.ql.set_pace(2);
        for step in 1..=steps {
            let lift = 4 * LIFT * step * (steps - step) / (steps * steps);
            let x = (start.x + (end.x - start.x) * step / steps) & !7;
            let next = Rect {
                x,
                y: start.y + (end.y - start.y) * step / steps - lift,
                ..start
            };
            let mut frame = Canvas::new(self.patches.frame, last.union(next));
            frame.copy(&backdrop);
            frame.draw(stone, next.x, next.y);
            console.ql.show();
            console.ql.screen.copy(&frame);
            last = next;
        }
        console.ql.set_pace(0);
        self.set(console, to, Tile::Stone);
    }

    fn shatter(&mut self, console: &mut Console, square: Square) {
        console.play(assets::CAPTURE);
        for stage in [Tile::Shattering, Tile::Dust] {
            self.set(console, square, stage);
            console.wait(4);
        }
        self.set(console, square, Tile::Hollow);
    }
}

fn raised(area: Rect) -> Rect {
    area.union(Rect {
        y: area.y - LIFT,
        ..area
    })
}
