//! What `window.hopscope` drives.

use super::App;
use crate::js::Host;
use crate::scenario::Scenario;
use crate::sim::{Event, Run};
use crate::words::Language;

impl Host for App {
    fn language(&self) -> Language {
        self.language()
    }

    fn read(&self, reader: &mut dyn FnMut(&Run)) {
        reader(&self.run());
    }

    fn change(&self, change: &mut dyn FnMut(&mut Run)) {
        self.drive(|playback| {
            playback.pause();
            change(playback.run_mut());
        });
    }

    fn load(&self, scenario: Scenario) {
        self.open(scenario);
    }

    fn step(&self) -> Option<Event> {
        self.drive(|playback| playback.step().then(|| Some(playback.run().last_hop()?.1.clone()))?)
    }

    fn set_playing(&self, playing: bool) {
        self.drive(|playback| if playing { playback.play() } else { playback.pause() });
    }

    fn playground(&self) -> String {
        crate::ui::browser::address()
    }
}
