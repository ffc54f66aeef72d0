//! An ordered map. Each kind of `BTreeMap` adds about 10 kB to a wasm file; each of these adds one.

/// A chunk is split in two when it reaches this.
const CHUNK: usize = 64;

/// Entries in the order of their keys, in short chunks, so that a change moves few of them.
#[derive(Clone, Debug)]
pub struct SortedMap<K, V> {
    /// Only a lone chunk is ever empty: it stays to save an allocation.
    chunks: Vec<Vec<(K, V)>>,
    len: usize,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The chunk that has the key or would take it, and the key's place there.
    fn find(&self, key: &K) -> (usize, Result<usize, usize>) {
        let Some((_, later)) = self.chunks.split_first() else { return (0, Err(0)) };
        let chunk = later.partition_point(|chunk| chunk[0].0 <= *key);
        (chunk, self.chunks[chunk].binary_search_by(|(other, _)| other.cmp(key)))
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        let (chunk, place) = self.find(key);
        place.ok().map(|place| &self.chunks[chunk][place].1)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let (chunk, place) = self.find(key);
        place.ok().map(|place| &mut self.chunks[chunk][place].1)
    }

    /// The entry with the greatest key that is not above this one.
    pub fn at_or_before(&self, key: &K) -> Option<&(K, V)> {
        let (chunk, place) = self.find(key);
        self.chunks.get(chunk)?.get(place.ok().or_else(|| place.err()?.checked_sub(1))?)
    }

    /// The entries from this key upwards.
    pub fn upwards(&self, key: &K) -> impl Iterator<Item = &(K, V)> + use<'_, K, V> {
        let (chunk, Ok(place) | Err(place)) = self.find(key);
        let own = self.chunks.get(chunk).map_or(&[][..], |own| &own[place..]);
        own.iter().chain(self.chunks.iter().skip(chunk + 1).flatten())
    }

    /// The entries below this key, nearest first.
    pub fn below(&self, key: &K) -> impl Iterator<Item = &(K, V)> + use<'_, K, V> {
        let (chunk, Ok(place) | Err(place)) = self.find(key);
        let own = self.chunks.get(chunk).map_or(&[][..], |own| &own[..place]);
        self.chunks[..chunk].iter().flatten().chain(own).rev()
    }

    pub fn first(&self) -> Option<&(K, V)> {
        self.chunks.first()?.first()
    }

    pub fn last_value_mut(&mut self) -> Option<&mut V> {
        self.chunks.last_mut()?.last_mut().map(|(_, value)| value)
    }

    /// Replaces what the key had.
    pub fn insert(&mut self, key: K, value: V) {
        let (index, place) = self.find(&key);
        if self.chunks.is_empty() {
            self.chunks.push(Vec::new());
        }
        let chunk = &mut self.chunks[index];
        match place {
            Ok(place) => chunk[place].1 = value,
            Err(place) => {
                chunk.insert(place, (key, value));
                self.len += 1;
            }
        }
        if chunk.len() >= CHUNK {
            let upper = chunk.split_off(CHUNK / 2);
            chunk.shrink_to_fit();
            self.chunks.insert(index + 1, upper);
        }
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let (chunk, place) = self.find(key);
        Some(self.take(chunk, place.ok()?).1)
    }

    pub fn pop_first(&mut self) -> Option<(K, V)> {
        (self.len > 0).then(|| self.take(0, 0))
    }

    fn take(&mut self, chunk: usize, place: usize) -> (K, V) {
        let entry = self.chunks[chunk].remove(place);
        self.len -= 1;
        if self.chunks[chunk].is_empty() && self.len > 0 {
            self.chunks.remove(chunk);
        }
        entry
    }

    pub fn iter(&self) -> impl Iterator<Item = &(K, V)> {
        self.chunks.iter().flatten()
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.chunks.iter_mut().flatten().map(|(key, value)| (&*key, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }
}

impl<K: Ord, V: PartialEq> PartialEq for SortedMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

#[test]
fn behaves_as_the_standard_map_does() {
    let (mut ours, mut standard) = (SortedMap::default(), std::collections::BTreeMap::new());
    // It fills and empties by turns, so that chunks split and go.
    for turn in 0..20_000_u64 {
        let key = turn * turn % 1009;
        match (turn / 2500 % 2, turn % 4) {
            (0, 1..) => _ = (ours.insert(key, turn), standard.insert(key, turn)),
            (1, 0 | 1) => assert_eq!(ours.pop_first(), standard.pop_first()),
            _ => assert_eq!(ours.remove(&key), standard.remove(&key)),
        }
        let probe = turn * 7 % 1009;
        assert_eq!(ours.get(&probe), standard.get(&probe));
        assert_eq!(ours.at_or_before(&probe).map(|(key, value)| (key, value)), standard.range(..=probe).next_back());
        assert!(
            ours.upwards(&probe).map(|(key, _)| key).take(70).eq(standard.range(probe..).map(|(key, _)| key).take(70))
        );
        assert!(
            ours.below(&probe).map(|(key, _)| key).take(70).eq(standard
                .range(..probe)
                .rev()
                .map(|(key, _)| key)
                .take(70))
        );
        assert_eq!(ours.len(), standard.len());
        assert!(turn % 100 > 0 || ours.iter().map(|(key, value)| (key, value)).eq(&standard));
    }
}
