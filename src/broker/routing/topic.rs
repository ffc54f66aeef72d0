use crate::broker::{Name, NameMap, Set};

/// The empty key has no words; `a.` has two.
fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split('.').filter(move |_| !key.is_empty())
}

/// A trie of binding keys. All live branches advance together, so no pattern can take exponential time.
#[derive(Clone, Debug)]
pub(super) struct Patterns {
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    words: NameMap<usize>,
    star: Option<usize>,
    hash: Option<usize>,
    /// Reached by `#`, so it takes any further word.
    repeats: bool,
    pattern: Option<Name>,
}

impl Default for Patterns {
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

impl Patterns {
    pub fn insert(&mut self, pattern: &Name) {
        let mut at = 0;
        for word in words(pattern) {
            let fresh = self.nodes.len();
            let node = &mut self.nodes[at];
            at = *match word {
                "*" => node.star.get_or_insert(fresh),
                "#" => node.hash.get_or_insert(fresh),
                _ => node.words.entry(word.into()).or_insert(fresh),
            };
            if at == fresh {
                self.nodes.push(Node { repeats: word == "#", ..Node::default() });
            }
        }
        self.nodes[at].pattern = Some(pattern.clone());
    }

    pub fn matching(&self, key: &str) -> Vec<&Name> {
        let mut live = self.with_empty_hashes(vec![0]);
        for word in words(key).map(Name::from) {
            let next = live.iter().flat_map(|&at| {
                let node = &self.nodes[at];
                [node.words.get(&word).copied(), node.star, node.repeats.then_some(at)]
            });
            live = self.with_empty_hashes(next.flatten().collect());
        }
        live.into_iter().filter_map(|at| self.nodes[at].pattern.as_ref()).collect()
    }

    /// Adds the nodes reached by letting `#` stand for no word.
    fn with_empty_hashes(&self, starts: Vec<usize>) -> Vec<usize> {
        let mut live = Set::default();
        for start in starts {
            let mut at = Some(start);
            while let Some(node) = at.filter(|node| live.insert(*node)) {
                at = self.nodes[node].hash;
            }
        }
        live.into_iter().collect()
    }
}

/// One word of a pattern and the words of the key that it took. Words left over have no pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct WordMatch {
    pub pattern: Option<String>,
    pub took: Vec<String>,
    pub matches: bool,
}

/// Lines a key up with a pattern, with as few mismatches as can be: none, if it matches.
pub(super) fn align(pattern: &str, key: &str) -> Vec<WordMatch> {
    let (pattern, key): (Vec<_>, Vec<_>) = (words(pattern).collect(), words(key).collect());
    let fits = |p: usize, took: usize, k: usize| match pattern[p] {
        "#" => true,
        word => took == 1 && (word == "*" || word == key[k]),
    };
    // best[p][k]: the fewest mismatches from there on, and how many words pattern[p] takes for that.
    let mut best = vec![vec![(0, 0); key.len() + 1]; pattern.len() + 1];
    for (k, cell) in best[pattern.len()].iter_mut().enumerate() {
        cell.0 = key.len() - k;
    }
    for p in (0..pattern.len()).rev() {
        for k in 0..=key.len() {
            let most = (key.len() - k).min(if pattern[p] == "#" { usize::MAX } else { 1 });
            let options = (0..=most).rev().map(|took| (best[p + 1][k + took].0 + usize::from(!fits(p, took, k)), took));
            best[p][k] = options.min_by_key(|(mismatches, _)| *mismatches).unwrap_or_default();
        }
    }
    let owned = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect();
    let mut aligned = Vec::new();
    let mut k = 0;
    for (p, word) in pattern.iter().enumerate() {
        let took = best[p][k].1;
        aligned.push(WordMatch {
            pattern: Some((*word).to_owned()),
            took: owned(&key[k..k + took]),
            matches: fits(p, took, k),
        });
        k += took;
    }
    if k < key.len() {
        aligned.push(WordMatch { pattern: None, took: owned(&key[k..]), matches: false });
    }
    aligned
}
