//! Every change to the design passes through here: it is checked, made undoable and saved.

use super::{App, Modal, Selection, Topic};
use crate::phrase;
use crate::scenario::{self, Act, NodeId, Scenario};
use crate::scene::edit;
use crate::sim::{NeedsRestart, Run};
use crate::words::Phrase;

/// What one undo or redo returns to.
pub(super) enum Past {
    Design(Box<Scenario>),
    /// This node had that name.
    Name(NodeId, String),
}

impl App {
    /// The scenario without what was done by hand during this run.
    pub fn design(&self) -> Scenario {
        let mut design = self.scenario().clone();
        design.actions.retain(|action| !action.live);
        design
    }

    /// One undoable edit. If it is refused, a notice says why and nothing changes.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Scenario) -> Result<T, Phrase>) -> Option<T> {
        let mut design = self.design();
        let outcome = change(&mut design).and_then(|outcome| self.adopt(design).map(|()| outcome));
        outcome.map_err(|why| self.complain(why)).ok()
    }

    /// Takes up a changed design as one undoable edit, keeping the run. Where a real broker could
    /// not make the change in place, the user is asked whether to restart.
    pub fn adopt(&self, design: Scenario) -> Result<(), Phrase> {
        if let Some(problem) = scenario::validate(&design).into_iter().next() {
            return Err(problem.message);
        }
        if let Err(NeedsRestart(why)) = self.adopt_in_place(&design) {
            self.set(|state| state.modal = Some(Modal::Restart(why, Box::new(design))));
        }
        Ok(())
    }

    /// The same for a design known to be valid, with the asking left to the caller.
    pub fn adopt_in_place(&self, design: &Scenario) -> Result<(), NeedsRestart> {
        let before = self.design();
        if *design != before {
            self.take_up(design)?;
            self.edited(Some(Past::Design(Box::new(before))));
        }
        Ok(())
    }

    /// One undoable edit that starts the run again.
    pub fn restart_with(&self, design: Scenario) {
        let before = self.design();
        self.0.playback.borrow_mut().run_mut().restart(design);
        self.edited(Some(Past::Design(Box::new(before))));
    }

    fn take_up(&self, design: &Scenario) -> Result<(), NeedsRestart> {
        let mut playback = self.0.playback.borrow_mut();
        let run = playback.run_mut();
        let by_hand = |action: &scenario::Action| action.live && !matches!(action.act, Act::Edited(_));
        // Until something has happened, there is no run worth keeping.
        if run.books().ledger.published == 0 && !run.scenario().actions.iter().any(by_hand) {
            run.restart(design.clone());
            return Ok(());
        }
        run.edit(design.clone())
    }

    /// The run's past is renamed with it, so that the node keeps its messages.
    pub fn rename(&self, id: &NodeId, name: &str) -> Result<(), Phrase> {
        if id.name != name {
            let renamed = self.rewrite(id, name)?;
            self.edited(Some(Past::Name(renamed, id.name.clone())));
        }
        Ok(())
    }

    fn rewrite(&self, id: &NodeId, name: &str) -> Result<NodeId, Phrase> {
        let mut whole = self.scenario().clone();
        let renamed = edit::rename(&mut whole, id, name)?;
        if let Some(problem) = scenario::validate(&whole).into_iter().next() {
            return Err(problem.message);
        }
        self.replay(whole);
        self.set(|state| {
            if state.selection.only_node() == Some(id) {
                state.selection = Selection::node(renamed.clone());
            }
            state
                .narrowed
                .iter_mut()
                .filter(|narrowed| *narrowed == id)
                .for_each(|narrowed| narrowed.name = name.into());
        });
        Ok(renamed)
    }

    fn replay(&self, whole: Scenario) {
        let mut playback = self.0.playback.borrow_mut();
        let run = playback.run_mut();
        let (now, position) = (run.now(), run.position());
        *run = Run::new(whole);
        run.seek_moment(now, Some(position));
    }

    /// Makes what was done by hand a part of the design, which a reset keeps and a file holds.
    pub fn keep_actions(&self) {
        let (before, mut whole) = (self.design(), self.scenario().clone());
        whole.actions.retain(|action| !(action.live && matches!(action.act, Act::Edited(_))));
        whole.actions.iter_mut().for_each(|action| action.live = false);
        if let Some(problem) = scenario::validate(&whole).into_iter().next() {
            return self.complain(problem.message);
        }
        self.replay(whole);
        self.edited(Some(Past::Design(Box::new(before))));
    }

    pub fn can_undo(&self) -> bool {
        self.0.history.borrow().can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.0.history.borrow().can_redo()
    }

    pub fn undo(&self) {
        let past = self.0.history.borrow_mut().undo(|past| self.opposite(past));
        self.return_to(past);
    }

    pub fn redo(&self) {
        let past = self.0.history.borrow_mut().redo(|past| self.opposite(past));
        self.return_to(past);
    }

    fn opposite(&self, past: &Past) -> Past {
        match past {
            Past::Design(_) => Past::Design(Box::new(self.design())),
            Past::Name(id, was) => Past::Name(NodeId::new(id.kind, was), id.name.clone()),
        }
    }

    fn return_to(&self, past: Option<Past>) {
        let restarted = match past {
            None => return,
            Some(Past::Name(id, was)) => self.rewrite(&id, &was).err(),
            Some(Past::Design(design)) => self.take_up(&design).err().map(|NeedsRestart(why)| {
                self.0.playback.borrow_mut().run_mut().restart(*design);
                phrase!("ui-restarted", why = why)
            }),
        };
        self.edited(None);
        restarted.into_iter().for_each(|why| self.notice(why));
    }

    fn edited(&self, past: Option<Past>) {
        past.into_iter().for_each(|past| self.0.history.borrow_mut().record(past));
        self.set(|state| _ = state.notice.take_if(|notice| notice.is_problem));
        // First, so that the work is safe whatever drawing it does.
        self.save();
        self.design_changed();
    }

    pub(super) fn design_changed(&self) {
        self.0.revision.update(|revision| revision + 1);
        self.rebuild_scene();
        self.notify(Topic::Design);
        self.notify(Topic::Run);
    }
}
