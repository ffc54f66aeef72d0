//! Undo and redo. Stepping a run back is another matter, and `sim` does it.

use std::collections::VecDeque;

const MOST_STEPS: usize = 200;

pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }
}

impl<T> History<T> {
    pub fn record(&mut self, before: T) {
        self.future.clear();
        if self.past.len() == MOST_STEPS {
            self.past.pop_front();
        }
        self.past.push_back(before);
    }

    /// `present` makes what redo will return to, given what undo returns to.
    pub fn undo(&mut self, present: impl FnOnce(&T) -> T) -> Option<T> {
        let before = self.past.pop_back()?;
        self.future.push(present(&before));
        Some(before)
    }

    pub fn redo(&mut self, present: impl FnOnce(&T) -> T) -> Option<T> {
        let after = self.future.pop()?;
        self.past.push_back(present(&after));
        Some(after)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
