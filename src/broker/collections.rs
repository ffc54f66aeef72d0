//! Maps, sets and sorting that behave alike on every platform and add little to a wasm file.

use std::cmp::Ordering;
use std::hash::BuildHasherDefault;

use super::{Digest, Name};

/// Iterates in an order that depends on its history alone.
pub type Map<K, V> = indexmap::IndexMap<K, V, BuildHasherDefault<Digest>>;
pub type Set<T> = indexmap::IndexSet<T, BuildHasherDefault<Digest>>;
pub type NameMap<V> = Map<Name, V>;

/// A stable sort. Every use of the standard one compiles to a copy of its own; all of these share one.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.is_sorted_by(|a, b| compare(a, b).is_le()) {
        return;
    }
    let mut sources = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Follows each cycle of the permutation once, marking places as settled on the way.
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            if source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    places
}

#[test]
fn sorts_as_the_standard_stable_sort_does() {
    for digits in 0..4_u32.pow(6) {
        let mut ours: Vec<_> = (0..6).map(|place| (digits / 4_u32.pow(place) % 4, place)).collect();
        let mut standard = ours.clone();
        sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
        standard.sort_by_key(|(key, _)| *key);
        assert_eq!(ours, standard);
    }
}
