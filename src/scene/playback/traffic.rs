//! The messages that are moving in the picture. They trail the events, and never affect them.

use std::hash::BuildHasherDefault;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::broker::Digest;
use crate::scene::contents::Tone;
use crate::scene::{Point, Scene, Track, point};
use crate::sim::{Event, Fate, What};

/// Past this the picture is thinned.
const MOST_TOKENS: usize = 12_000;
/// A hop that would start later than this, in milliseconds, is left out.
const MOST_LAG: f64 = 2500.0;
/// With fewer tokens than this, the eye can follow each one.
pub const LEGIBLE: usize = 40;
const FLASH: f64 = 700.0;

/// A message at one place in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub at: Point,
    pub message: u32,
    pub tone: Tone,
    pub poison: bool,
}

/// A sign that rises from a node when a message is processed, fails or is lost there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    pub at: Point,
    pub tone: Tone,
    /// From 0 to 1.
    pub age: f64,
}

struct Journey {
    track: Rc<Track>,
    start: f64,
    length: f64,
    token: Token,
}

type Map<V> = IndexMap<(u32, u32), V, BuildHasherDefault<Digest>>;

#[derive(Default)]
pub struct Traffic {
    /// Real milliseconds, which pass only while something is drawn.
    clock: f64,
    journeys: Vec<Journey>,
    flashes: Vec<(f64, Flash)>,
    /// By the two nodes.
    tracks: Map<Rc<Track>>,
    /// When a message gets to a node.
    arrivals: Map<f64>,
}

/// Along the edge between two nodes, against it, or else straight.
pub fn way(scene: &Scene, from: usize, to: usize) -> Vec<Point> {
    match (scene.join(from, to), scene.join(to, from)) {
        (Some(edge), _) => scene.edges[edge].line.track().points().collect(),
        (_, Some(edge)) => scene.edges[edge].line.track().points().rev().collect(),
        _ => vec![scene.nodes[from].centre, scene.nodes[to].centre],
    }
}

pub fn ends(scene: &Scene, event: &Event) -> Option<(usize, usize)> {
    let (from, to) = event.travel()?;
    scene.place(&from).zip(scene.place(&to))
}

impl Traffic {
    pub fn pass(&mut self, elapsed: f64) {
        self.clock += elapsed;
        let now = self.clock;
        self.journeys.retain(|journey| journey.start + journey.length > now);
        self.flashes.retain(|(start, _)| start + FLASH > now);
        if self.arrivals.len() > 2 * self.journeys.len() + 256 {
            self.arrivals.retain(|_, arrival| *arrival > now);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.journeys.is_empty() && self.flashes.is_empty()
    }

    pub fn is_travelling(&self) -> bool {
        !self.journeys.is_empty()
    }

    pub fn is_bringing(&self, message: u32, node: usize) -> bool {
        self.journeys.len() < LEGIBLE && self.arrivals.get(&(message, node as u32)).is_some_and(|at| *at > self.clock)
    }

    /// Sends an event's message along its edge, `delay` from now or when its previous hop is over.
    pub fn add(&mut self, scene: &Scene, event: &Event, delay: f64, length: f64) {
        let Some(id) = event.message_id() else { return };
        let after = |arrivals: &Map<f64>, node: usize| arrivals.get(&(id, node as u32)).copied().unwrap_or(0.0);
        let earliest = self.clock + delay;
        let Some((from, to)) = ends(scene, event) else {
            if let Some(node) = sign(event).and_then(|_| scene.place(&event.place()?)) {
                self.flash(scene, node, event, after(&self.arrivals, node).max(earliest) - self.clock);
            }
            return;
        };
        let start = after(&self.arrivals, from).max(earliest);
        if start - self.clock < MOST_LAG && self.journeys.len() < MOST_TOKENS {
            let track = self.tracks.entry((from as u32, to as u32));
            let track = track.or_insert_with(|| Rc::new(Track::through(way(scene, from, to)))).clone();
            self.arrivals.insert((id, to as u32), start + length);
            self.send(track, event, start - self.clock, length);
        }
    }

    pub fn send(&mut self, track: Rc<Track>, event: &Event, delay: f64, length: f64) {
        if let Some(message) = &event.message {
            let token =
                Token { at: Point::default(), message: message.id, tone: Tone::of(message), poison: message.poison };
            self.journeys.push(Journey { track, start: self.clock + delay, length, token });
        }
    }

    /// One of a kind at a time on each node.
    pub fn flash(&mut self, scene: &Scene, node: usize, event: &Event, delay: f64) {
        let Some(tone) = sign(event) else { return };
        let node = &scene.nodes[node];
        let at = node.centre + point(f64::from(tone as u8) * 24.0 - 48.0, -node.size.y / 2.0 - 8.0);
        let (start, flash) = (self.clock + delay, Flash { at, tone, age: 0.0 });
        let crowded =
            |(other_start, other): &(f64, Flash)| *other == flash && (other_start - start).abs() < FLASH / 2.0;
        if self.flashes.len() < 64 && !self.flashes.iter().any(crowded) {
            self.flashes.push((start, flash));
        }
    }

    pub fn tokens(&self, eased: bool) -> impl Iterator<Item = Token> {
        self.journeys.iter().filter(|journey| journey.start <= self.clock).map(move |journey| {
            let share = (self.clock - journey.start) / journey.length;
            let share = if eased { share * share * (3.0 - 2.0 * share) } else { share };
            Token { at: journey.track.at(share), ..journey.token }
        })
    }

    pub fn flashes(&self) -> impl Iterator<Item = Flash> {
        let begun = self.flashes.iter().filter(|(start, _)| *start <= self.clock);
        begun.map(|(start, flash)| Flash { age: (self.clock - start) / FLASH, ..*flash })
    }
}

fn sign(event: &Event) -> Option<Tone> {
    match event.fate() {
        Some(Fate::Processed) => Some(Tone::Done),
        Some(_) => Some(Tone::Dead),
        None => matches!(event.what, What::Failed { .. }).then_some(Tone::Retried),
    }
}
