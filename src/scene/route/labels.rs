//! Finds each edge's label a place on its line where it hides nothing.

use crate::scene::Edge;
use crate::scene::geometry::{Point, Rect};
use crate::scene::space::Space;

/// `lines` holds every edge's stretches, or nothing in a diagram too large to compare them all.
pub fn place(edge: &Edge, index: usize, taken: &Space, lines: &[(usize, Rect)], near_source: bool) -> Point {
    let size = edge.label_size();
    let mut segments: Vec<(Point, Point)> = edge.line.segments().collect();
    if !near_source {
        segments.reverse();
    }
    let mut best = (f64::INFINITY, Point::default());
    for (turn, (a, b)) in segments.into_iter().enumerate() {
        let needs = if a.y == b.y { size.x } else { size.y };
        let slack = a.distance(b) - needs - 20.0;
        // On a long stretch it stays near its own node, where it cannot be taken for a sibling's.
        let home = (a.distance(b) / 2.0).min(needs / 2.0 + 70.0);
        let (near, far) = if near_source { (a, b) } else { (b, a) };
        for shift in [0.0_f64, -12.0, 12.0, -28.0, 28.0, -48.0, 56.0, 96.0, 150.0, 220.0] {
            let along = home + shift;
            if shift != 0.0 && (along < needs / 2.0 + 10.0 || along > a.distance(b) - needs / 2.0 - 10.0) {
                continue;
            }
            let on_line = near.towards(far, along / a.distance(b).max(1.0)).round();
            let beside = match a.y == b.y {
                true => Point { x: 0.0, y: size.y / 2.0 + 4.0 },
                false => Point { x: size.x / 2.0 + 5.0, y: 0.0 },
            };
            for (aside, at) in [(0.0, on_line), (150.0, on_line - beside), (151.0, on_line + beside)] {
                let mut cost = turn as f64 * 30.0 + shift.abs() / 10.0 + aside;
                cost += if slack < 0.0 && aside == 0.0 { 200.0 - slack } else { 0.0 };
                if cost >= best.0 {
                    continue;
                }
                let rect = Rect::around(at, size).grow(2.0);
                cost += taken.hit(rect).map_or(0.0, |_| 5000.0);
                cost += 400.0 * lines.iter().filter(|(of, line)| *of != index && line.overlaps(rect)).count() as f64;
                if cost < best.0 {
                    best = (cost, at);
                }
            }
        }
    }
    best.1
}
