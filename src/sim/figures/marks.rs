//! What the timeline marks, in a bounded number of stretches however long the run.

use super::Digester;
use crate::sim::{Event, Mark, Time};

const MOST_STRETCHES: u64 = 256;

/// The events of one kind within one stretch of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster {
    pub mark: Mark,
    pub count: u64,
    /// Of the first.
    pub at: Time,
    pub index: u64,
}

#[derive(Debug, Default)]
pub struct Marks {
    clusters: Vec<Cluster>,
    /// A stretch is two to this power, in milliseconds.
    coarseness: u32,
    events: u64,
}

impl Marks {
    /// In order of time.
    pub fn clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    fn add(&mut self, cluster: Cluster) {
        let stretch = cluster.at >> self.coarseness;
        let neighbours = self.clusters.iter_mut().rev().take_while(|other| other.at >> self.coarseness == stretch);
        match neighbours.into_iter().find(|other| other.mark == cluster.mark) {
            Some(same) => same.count += cluster.count,
            None => self.clusters.push(cluster),
        }
    }
}

impl Digester for Marks {
    fn record(&mut self, event: &Event) {
        if let Some(mark) = event.mark() {
            while event.at >> self.coarseness >= MOST_STRETCHES {
                self.coarseness += 1;
                std::mem::take(&mut self.clusters).into_iter().for_each(|cluster| self.add(cluster));
            }
            self.add(Cluster { mark, count: 1, at: event.at, index: self.events });
        }
        self.events += 1;
    }
}
