//! Everything that a user can do in a panel.

use std::rc::Rc;

use super::compare::{Control, Race, Rival};
use super::{Dialog, Memory, demonstration, export, import, log, share};
use crate::advice::{Finding, with_sample_clients};
use crate::broker::Name;
use crate::phrase;
use crate::scenario::{Act, LossCause, NodeId, Scenario};
use crate::scene::Playback;
use crate::sim::figures::{Topic, csv};
use crate::sim::{Mark, Time};
use crate::ui::app::{self, App, Selection, Side};
use crate::ui::browser;

#[derive(Clone)]
pub enum Command {
    ChooseMessage(u32),
    ChooseFigure(&'static str),
    ChooseNode(NodeId),
    Page(usize),
    Narrow(Option<LossCause>),
    /// Opens or closes the details of the hop at this index.
    Toggle(u64),
    Pick(u32),
    SendTo(Option<String>),
    Reprocess(Act),

    Seek(Time),
    /// To the next multiple of this time, forwards or backwards. Keys can come faster than renders.
    Nudge(Time, bool),
    /// To just after the event at this index.
    GoTo(u64),
    /// The same, and inspects its message.
    Visit(u64),
    /// To the nearest mark of a kind, or of any, forwards or backwards.
    ToMark(Option<Mark>, bool),
    PauseOn(Option<Topic>),
    Follow(Option<u32>),
    LogTopic(Topic),
    LogSearch(String),
    LogScroll(Option<log::Scroll>),

    Chart(Option<Name>),
    DownloadCsv,
    Fork,
    Compare(Option<Rc<Rival>>),
    Race(Rc<Race>, Control),

    ShowMe(Rc<Finding>),
    Demonstrate(Rc<demonstration::Show>, fn(&demonstration::Show, &mut Playback)),
    Fix(Rc<Finding>),
    Dismiss(Rc<Finding>),
    ShowDismissed(bool),
    AdvicePage(usize),
    AddSampleClients,

    Open(Option<Dialog>),
    ReadText(String),
    ReadFile(web_sys::File),
    /// As new work; with sample clients, it plays.
    Load(Rc<Scenario>, bool),
    Copy(Rc<str>),
    Download(String, &'static str, Rc<str>),
    Picture(share::Picture),
}

fn remember(app: &App, change: &mut dyn FnMut(&mut Memory)) {
    let state = &app.panels().state;
    change(&mut state.borrow_mut());
    state.borrow_mut().read.charts = None;
    app.notify(app::Topic::View);
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|other| *other == item) {
        Some(place) => drop(list.remove(place)),
        None => list.push(item),
    }
}

impl Memory {
    fn rewind_log(&mut self) {
        (self.log_scroll, self.log_resets) = (None, self.log_resets + 1);
    }
}

impl Command {
    pub fn perform(self, app: &App) {
        match self {
            Self::ChooseMessage(id) => app.select(Selection::Message(id)),
            Self::ChooseFigure(figure) => app.select(Selection::Ledger(figure)),
            Self::ChooseNode(node) => {
                let stays = app
                    .state()
                    .side
                    .filter(|side| *side == Side::Advice || node.kind == crate::scenario::NodeKind::Queue);
                app.reveal(&node);
                app.set(|state| state.side = stays.or(state.side));
            }
            Self::Page(page) => remember(app, &mut |state| state.page = page),
            Self::Narrow(cause) => remember(app, &mut |state| (state.cause, state.page) = (cause, 0)),
            Self::Toggle(index) => remember(app, &mut |state| toggle(&mut state.toggled, index)),
            Self::Pick(id) => remember(app, &mut |state| toggle(&mut state.picked, id)),
            Self::SendTo(queue) => remember(app, &mut |state| state.send_to.clone_from(&queue)),
            Self::Reprocess(act) => {
                app.drive(|playback| playback.act(act));
                remember(app, &mut |state| state.picked.clear());
            }

            Self::Seek(time) => travel(app, &|run| _ = run.seek(time)),
            Self::Nudge(step, true) => travel(app, &|run| _ = run.seek((run.now() / step + 1) * step)),
            Self::Nudge(step, false) => travel(app, &|run| _ = run.seek(run.now().saturating_sub(1) / step * step)),
            Self::GoTo(index) => travel(app, &|run| run.seek_position(index + 1)),
            Self::Visit(index) => {
                Self::GoTo(index).perform(app);
                let message = app.run().log().get(index).and_then(|event| event.message_id());
                message.into_iter().for_each(|id| app.select(Selection::Message(id)));
            }
            Self::ToMark(kind, forwards) => match nearest_mark(app, kind, forwards) {
                Some(index) => Self::Visit(index).perform(app),
                None => app.notice(phrase!("timeline-no-mark")),
            },
            Self::PauseOn(topic) => {
                remember(app, &mut |state| state.pause_on.clone_from(&topic));
                app.drive(|playback| {
                    playback.pause_on = topic.map(|topic| Rc::new(move |event: &_| topic.covers(event)) as _)
                });
            }
            Self::Follow(id) => app.drive(|playback| playback.follow = id),
            Self::LogTopic(topic) => remember(app, &mut |state| {
                state.log_topic = topic.clone();
                state.rewind_log();
            }),
            Self::LogSearch(text) => remember(app, &mut |state| {
                state.log_search.clone_from(&text);
                state.rewind_log();
            }),
            Self::LogScroll(scroll) => {
                app.panels().state.borrow_mut().log_scroll = scroll;
                app.notify(app::Topic::Run);
            }

            Self::Chart(queue) => remember(app, &mut |state| state.charted.clone_from(&queue)),
            Self::DownloadCsv => download_csv(app),
            Self::Fork => {
                app.drive(Playback::pause);
                let fork = Rival::Fork(app.scenario().clone());
                Self::Compare(Some(Rc::new(fork))).perform(app);
            }
            Self::Compare(rival) => remember(app, &mut |state| (state.rival, state.race) = (rival.clone(), None)),
            Self::Race(race, change) => {
                change(&race, app);
                app.drive(Playback::pause);
            }

            Self::ShowMe(finding) => match demonstration::Show::of(app, &finding) {
                Some(show) => Self::Open(Some(Dialog::Demonstration(show))).perform(app),
                None => app.complain(phrase!("findings-cannot-show")),
            },
            Self::Demonstrate(show, change) => {
                show.screen.drive(&|playback| change(&show, playback));
                app.notify(app::Topic::Run);
            }
            Self::Fix(finding) => {
                let design = app.design();
                let fixed = finding.fix(&design).ok_or_else(|| phrase!("findings-cannot-fix"));
                match fixed.and_then(|fixed| app.adopt(fixed)) {
                    Err(why) => app.complain(why),
                    Ok(()) if app.state().modal.is_some() => {}
                    Ok(()) => finding
                        .fix_summary()
                        .into_iter()
                        .for_each(|change| app.notice(phrase!("findings-fixed", change = change.clone()))),
                }
            }
            Self::Dismiss(finding) => adopt(app, finding.set_dismissed(&app.design(), !finding.dismissed)),
            Self::ShowDismissed(shown) => remember(app, &mut |state| state.shows_dismissed = shown),
            Self::AdvicePage(page) => remember(app, &mut |state| state.advice_page = page),
            Self::AddSampleClients => {
                app.restart_with(with_sample_clients(&app.design()));
                play_afresh(app);
            }

            Self::Open(dialog) => {
                if matches!(dialog, Some(Dialog::Share(_) | Dialog::Demonstration(_))) {
                    app.drive(Playback::pause);
                }
                remember(app, &mut |state| state.dialog.clone_from(&dialog));
            }
            Self::ReadText(text) => import::read(app, &text),
            Self::ReadFile(file) => import::read_file(app, &file),
            Self::Load(scenario, with_clients) => {
                Self::Open(None).perform(app);
                app.open_imported(if with_clients {
                    with_sample_clients(&scenario)
                } else {
                    Scenario::clone(&scenario)
                });
                app.set(|state| state.side = Some(Side::Advice));
                if with_clients {
                    play_afresh(app);
                }
            }
            Self::Copy(text) => export::copy(app, &text),
            Self::Download(name, media_type, text) => _ = browser::download(&name, media_type, &text),
            Self::Picture(picture) => share::download(app, picture),
        }
    }
}

fn adopt(app: &App, design: Scenario) {
    app.adopt(design).unwrap_or_else(|why| app.complain(why));
}

fn play_afresh(app: &App) {
    app.drive(|playback| {
        playback.mode = crate::scene::playback::Mode::suited_to(playback.run().scenario());
        playback.play();
    });
}

fn travel(app: &App, go: &dyn Fn(&mut crate::sim::Run)) {
    app.panels().state.borrow_mut().rewind_log();
    app.drive(|playback| {
        playback.pause();
        go(playback.run_mut());
    });
}

/// Past the last mark of one kind comes its first.
fn nearest_mark(app: &App, kind: Option<Mark>, forwards: bool) -> Option<u64> {
    let run = app.run();
    let (log, position) = (run.log(), run.position());
    let is_wanted = |index: &u64| {
        log.get(*index).and_then(|event| event.mark()).is_some_and(|mark| kind.is_none_or(|kind| kind == mark))
    };
    let mut earlier = log.range().start..position;
    match forwards {
        true => (position..log.range().end).find(is_wanted).or_else(|| kind.and(earlier.find(is_wanted))),
        false => earlier.rev().skip(1).find(is_wanted),
    }
}

fn download_csv(app: &App) {
    let (run, series) = (app.run(), &mut app.panels().state.borrow_mut().read.series);
    while !series.catch_up(&run, crate::sim::EVENT_LIMIT) {}
    // Without the byte-order mark, Excel misreads names that are not ASCII.
    let text = format!("\u{feff}{}", csv(&series.summary));
    browser::download("hopscope-series.csv", "text/csv", &text);
}
