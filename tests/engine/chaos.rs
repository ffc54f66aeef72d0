//! Random designs under random traffic, faults, edits and time travel.
//!
//! `HOPSCOPE_SEEDS=0..1000000` chooses the cases. `HOPSCOPE_KEEP=file` also writes each case's
//! document and digest there, a line each, for `scripts` to run in wasm.

use std::io::Write;
use std::ops::Range;

use hopscope::sim::{Progress, Run, narrate};
use hopscope::words::Language;

use crate::random::Random;

/// Some designs make copies without end.
const MOST_EVENTS: u64 = 3000;

fn seeds() -> Range<u64> {
    let text = std::env::var("HOPSCOPE_SEEDS").unwrap_or_else(|_| "0..400".into());
    let (first, end) = text.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

/// The broker and the clients can be inspected between steps; the ledger after every event.
fn advance_checking(run: &mut Run, until: u64) -> bool {
    let mut books = run.books().clone();
    while run.position() < MOST_EVENTS {
        let progress = run.advance_watching(until, 1, &mut |event| {
            books.record(event);
            let ledger = &books.ledger;
            assert!(ledger.held <= ledger.published + ledger.copied, "{event:?}");
            assert_eq!(ledger.published + ledger.copied, ledger.processed + ledger.held + ledger.refused + ledger.lost);
        });
        run.audit().unwrap();
        if progress != Progress::OutOfBudget {
            assert_eq!(&books, run.books());
            return !matches!(progress, Progress::Stalled(_));
        }
    }
    false
}

/// `None` if the design ran away.
fn play(seed: u64) -> Option<Run> {
    let mut random = Random::new(seed);
    let mut run = Run::new(random.scenario());
    for _ in 0..12 {
        match random.below(8) {
            0 | 1 => run.act(random.act(run.scenario().nodes)),
            2 => drop(run.edit(random.edited(run.scenario()))),
            3 => (0..random.below(6)).for_each(|_| drop(run.step())),
            4 => (0..random.below(4)).for_each(|_| assert_eq!(run.last_hop().is_some(), run.step_back())),
            5 => _ = run.seek(random.below(run.now() + 1)),
            _ => {
                let until = run.now() + random.below(900);
                advance_checking(&mut run, until).then_some(())?;
            }
        }
        run.audit().unwrap();
        (run.log().range().end < MOST_EVENTS).then_some(())?;
    }
    Some(run)
}

fn replayed(run: &Run) -> Run {
    Run::without_history(run.scenario().clone())
}

fn check(seed: u64) -> Option<Run> {
    let mut run = play(seed)?;
    let document = serde_json::to_string(run.scenario()).unwrap();
    let mut shared = Run::without_history(serde_json::from_str(&document).unwrap());
    shared.seek_moment(run.now(), Some(run.position()));
    assert_eq!(shared.report(), run.report(), "opened from a link");

    let end = run.now() + 3000;
    advance_checking(&mut run, end).then_some(())?;
    let mut fresh = replayed(&run);
    for time in [0, end / 3, end] {
        fresh.run_until(time);
        run.seek(time);
        assert_eq!(run.report(), fresh.report(), "after seeking to {time}");
        assert_eq!(run.view(), fresh.view());
    }
    Some(run)
}

#[test]
fn the_books_balance_and_every_run_replays() {
    let mut keep = std::env::var("HOPSCOPE_KEEP").ok().map(|path| std::fs::File::create(path).unwrap());
    let (mut whole, mut failed) = (0, Vec::new());
    for seed in seeds() {
        match std::panic::catch_unwind(|| check(seed).map(|run| (run.scenario().clone(), run.report()))) {
            Ok(Some((scenario, report))) => {
                whole += 1;
                if let Some(file) = &mut keep {
                    writeln!(file, "{}", serde_json::json!({"scenario": scenario, "report": report})).unwrap();
                }
            }
            Ok(None) => {}
            Err(_) => failed.push(seed),
        }
        assert!(failed.len() < 8, "seeds {failed:?} fail");
    }
    assert!(failed.is_empty(), "seeds {failed:?} fail");
    println!("{whole} of {} cases ran whole; the rest were checked until they ran away", seeds().count());
    assert!(whole * 10 >= seeds().count() * 8);
}

#[test]
fn every_event_has_its_sentence_in_both_languages() {
    for run in (0..60).filter_map(play) {
        for (_, event) in run.log().iter(run.log().range()) {
            for sentence in Language::ALL.map(|language| narrate(event).say(language)) {
                assert!(
                    !sentence.contains("{$") && !sentence.contains("say-") && !sentence.contains("JOSA"),
                    "{sentence}"
                );
            }
        }
    }
}
