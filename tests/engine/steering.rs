use hopscope::scenario::{Binding, load, to_yaml};
use hopscope::sim::Run;
use serde_json::json;

use crate::{act, ledger, start, story};

const BY_HAND: &str = "queues: [{name: q}]
producers: [{name: p, routing_key: q, count: 3}]
consumers: [{name: c, queue: q, by_hand: true}]";

fn assert_replays(run: &Run) {
    let mut fresh = Run::new(load(&to_yaml(run.scenario())).unwrap());
    fresh.seek_moment(run.now(), Some(run.position()));
    assert_eq!(fresh.report(), run.report());
}

#[test]
fn the_view_and_the_report_follow_each_hop_within_an_instant() {
    let mut run = start(BY_HAND);
    let mut states = Vec::new();
    for _ in 0..3 {
        run.step();
        let (view, report) = (run.view(), run.report());
        assert_eq!(view.queues[0].ready, report.queues["q"].ready);
        states.push((report.ledger.published, view.queues[0].messages.len(), view.consumers[0].slots.len()));
    }
    assert_eq!(states, [(1, 0, 0), (1, 1, 0), (1, 0, 1)]);
}

#[test]
fn stepping_back_retraces_every_step() {
    let mut run = start(
        "queues: [{name: q}]\nproducers: [{name: p, routing_key: q, every: 10, count: 4}]\nconsumers: [{name: c, queue: q, work: 15, failure_rate: 0.5}]",
    );
    let mut reports = vec![run.report()];
    while run.step().is_some() {
        reports.push(run.report());
    }
    while let Some(report) = reports.pop() {
        assert_eq!(run.report(), report);
        assert_eq!(run.step_back(), !reports.is_empty());
    }
}

#[test]
fn acting_after_going_back_discards_the_old_future() {
    let mut run = start(BY_HAND);
    run.run_until(100);
    run.act(act(json!({"do": "settle", "consumer": "c", "with": "reject"})));
    assert_eq!(story(&mut run).len(), 1);
    assert_eq!(ledger(&run), [3, 0, 0, 2, 0, 1]);
    run.step_back();
    run.act(act(json!({"do": "settle", "consumer": "c", "with": "ack", "message": 3, "multiple": true})));
    run.run_to_end();
    assert_eq!((ledger(&run), run.scenario().actions.len()), ([3, 0, 3, 0, 0, 0], 1));
    assert_replays(&run);
}

#[test]
fn a_binding_added_during_a_run_counts_from_that_moment() {
    let mut run = start(
        "exchanges: [{name: x, type: fanout}]\nqueues: [{name: q}]\nproducers: [{name: p, exchange: x, every: 100, count: 10}]",
    );
    run.run_until(350);
    let mut edited = run.scenario().clone();
    edited.bindings.push(Binding { source: "x".into(), destination: "q".into(), ..Default::default() });
    run.edit(edited.clone()).unwrap();
    run.run_to_end();
    assert_eq!(ledger(&run), [10, 0, 0, 6, 0, 4]);
    assert_replays(&run);

    edited.queues[0].arguments.insert("x-max-length".into(), 1.into());
    assert!(run.edit(edited).unwrap_err().0.to_string().contains("406"));
    run.reset();
    run.run_to_end();
    assert_eq!(ledger(&run), [10, 0, 0, 10, 0, 0]);
}

#[test]
fn seeking_through_checkpoints_equals_a_fresh_run() {
    let mut run =
        start(&include_str!("../../benches/retry.yaml").replace("hopscope: 1", "").replace("200000", "20000"));
    run.run_until(12_000);
    run.act(act(json!({"do": "crash", "consumer": "worker", "for": "1s"})));
    run.run_to_end();
    run.seek(15_000);
    run.act(act(json!({"do": "restart_broker"})));
    for time in [40_000, 7_777, 16_001, 12_000] {
        let mut fresh = Run::without_history(run.scenario().clone());
        fresh.run_until(time);
        run.seek(time);
        assert_eq!((run.report(), run.view()), (fresh.report(), fresh.view()));
    }
}
