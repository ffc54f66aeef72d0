//! Opening and saving. Whatever is opened is new work, saved under its own key from its import or its
//! first edit, so nothing that is opened can overwrite anything.

use super::storage::{self, Slot};
use super::{App, Highlight, Selection};
use crate::lesson::Example;
use crate::phrase;
use crate::scenario::{self, Scenario, link};
use crate::scene::Playback;
use crate::ui::{browser, lessons};

const EXAMPLE: &str = "example=";

impl App {
    /// As new work, paused at its start.
    pub fn open(&self, scenario: Scenario) {
        self.leave_address();
        self.replace_document(scenario);
    }

    /// Saved at once, since no address would bring it back after a reload.
    pub fn open_imported(&self, scenario: Scenario) {
        self.open(scenario);
        let json = scenario::to_json(&self.design());
        self.0.saved.replace(Slot::all().into_iter().find(|same| same.json == json));
        self.save();
    }

    fn replace_document(&self, scenario: Scenario) {
        lessons::close(self);
        self.0.playback.borrow_mut().load(scenario);
        self.0.history.take();
        self.0.saved.take();
        self.stage().inspect(|stage| stage.set_camera(None));
        self.set(|state| {
            state.select(Selection::Nothing);
            (state.highlight, state.narrowed, state.inline) = (Highlight::default(), None, None);
            (state.modal, state.notice, state.opened) = (None, None, state.opened + 1);
        });
        self.design_changed();
    }

    /// It is playing, so that the first message goes all the way.
    pub fn open_blank(&self) {
        self.open(Scenario::default());
        self.drive(Playback::play);
    }

    pub fn open_example(&self, id: &str) {
        let Some(scenario) = Example::named(id).and_then(|example| example.scenario(self.language()).ok()) else {
            return self.complain(phrase!("ui-no-example", id = id));
        };
        self.replace_document(scenario);
        browser::set_fragment(&format!("{EXAMPLE}{id}"));
        self.autoplay();
    }

    fn autoplay(&self) {
        if !self.playback().still {
            self.drive(Playback::play);
        }
    }

    pub fn open_work(&self, slot: Slot) {
        match scenario::load(&slot.json) {
            Ok(scenario) => {
                self.open(scenario);
                slot.mark_open();
                self.0.saved.replace(Some(slot));
            }
            Err(error) => self.complain(error.phrase()),
        }
    }

    pub fn open_work_id(&self) -> Option<String> {
        self.0.saved.borrow().as_ref().map(|slot| slot.id.clone())
    }

    /// What the page first shows. After a crash it stays clear of what may have caused it: first of
    /// the address and of playing, and then of the work itself.
    pub fn open_first(&self) {
        let crashes = storage::crashes();
        if crashes == 0 && self.follow_address() {
            return;
        }
        let problem = self.state().notice.clone();
        match Slot::last_open().filter(|_| crashes < 2) {
            Some(slot) => self.open_work(slot),
            None if crashes > 0 => self.open_blank(),
            None => {
                self.open_example(Example::opening().name);
                browser::set_fragment("");
            }
        }
        match crashes {
            0 => self.set(|state| state.notice = state.notice.take().or(problem)),
            1 => self.notice(phrase!("ui-recovered")),
            _ => self.complain(phrase!("ui-recovered-blank")),
        }
    }

    /// Says whether the address opened something.
    pub fn follow_address(&self) -> bool {
        let fragment = browser::fragment();
        let revision = self.revision();
        if let Some(id) = fragment.split('&').find_map(|part| part.strip_prefix(EXAMPLE)) {
            self.open_example(id);
        } else if link::is_link(&fragment) {
            match link::decode(&fragment) {
                Ok((scenario, moment)) => {
                    self.replace_document(scenario);
                    self.drive(|playback| playback.run_mut().seek_moment(moment.time.0, Some(moment.events)));
                }
                Err(error) => self.complain(error.phrase()),
            }
        } else {
            lessons::follow_address(self, &fragment);
        }
        self.revision() != revision
    }

    /// A reload must not bring back the example or the link in place of what has followed it.
    fn leave_address(&self) {
        let fragment = browser::fragment();
        if fragment.contains(EXAMPLE) || link::is_link(&fragment) {
            browser::set_fragment("");
        }
    }

    pub(super) fn save(&self) {
        let known = self.0.saved.borrow().clone();
        let forks = known.as_ref().is_some_and(Slot::changed_elsewhere);
        let written = Slot::write(known.filter(|_| !forks).map(|slot| slot.id), scenario::to_json(&self.design()));
        self.set(|state| state.storage_failed = written.is_none());
        if let Some(slot) = written {
            slot.mark_open();
            self.0.saved.replace(Some(slot));
            self.leave_address();
            if forks {
                self.notice(phrase!("ui-forked"));
            }
        }
    }
}
