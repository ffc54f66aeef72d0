use hopscope::scenario::{Expectation, Figure};

use crate::{finish, ledger, start};

/// Ten messages, one each 100 ms, with options for the queue, the producer and the consumer.
fn design(queue: &str, producer: &str, consumer: &str, rest: &str) -> String {
    format!(
        "queues: [{{name: q, {queue}}}]
producers: [{{name: p, routing_key: q, every: 100, count: 10, {producer}}}]
consumers: [{{name: c, queue: q, {consumer}}}]\n{rest}"
    )
}

const QUORUM: &str = "arguments: {x-queue-type: quorum}";

#[test]
fn a_crash_after_the_side_effect_repeats_it_unless_the_consumer_is_idempotent() {
    let duplicated = |when: &str, consumer: &str| {
        let run = finish(&design(
            "",
            "",
            consumer,
            &format!("actions: [{{at: 250, do: crash, consumer: c, when: {when}, for: 1s}}]"),
        ));
        assert_eq!(ledger(&run), [10, 0, 10, 0, 0, 0]);
        run.report().duplicated
    };
    assert_eq!(
        [
            duplicated("after_effect", ""),
            duplicated("before_effect", ""),
            duplicated("after_effect", "idempotent: true")
        ],
        [1, 0, 0]
    );
}

#[test]
fn auto_ack_loses_the_buffer_in_a_crash() {
    let crash = "actions: [{at: 950, do: crash, consumer: c, for: 1s}]";
    assert_eq!(ledger(&finish(&design("", "", "work: 400, auto_ack: true", crash))), [10, 0, 2, 0, 0, 8]);
    assert_eq!(ledger(&finish(&design("", "", "work: 400", crash))), [10, 0, 10, 0, 0, 0]);
}

#[test]
fn a_lost_connection_costs_a_producer_according_to_its_care() {
    // At 350 ms: #4 is on its way, #3 has arrived but its confirm has not, and #5 finds no connection.
    let after = |care: &str| {
        let run = finish(&design(
            "",
            &format!("latency: 80, {care}"),
            "",
            "actions: [{at: 350, do: disconnect, producer: p, for: 100}]",
        ));
        (ledger(&run), run.report().duplicated)
    };
    assert_eq!(after(""), ([10, 0, 8, 0, 1, 1], 0));
    assert_eq!(after("confirms: true"), ([10, 0, 8, 0, 2, 0], 0));
    assert_eq!(after("resend: true"), ([10, 1, 11, 0, 0, 0], 1));
}

#[test]
fn an_outbox_closes_the_gap_between_commit_and_publish() {
    let crash = "actions: [{at: 250, do: crash, producer: p, when: before_publish, for: 1s}]";
    assert_eq!(ledger(&finish(&design("", "resend: true", "", crash))), [10, 0, 9, 0, 0, 1]);
    assert_eq!(ledger(&finish(&design("", "outbox: true", "", crash))), [10, 0, 10, 0, 0, 0]);
}

#[test]
fn a_restart_keeps_only_what_was_made_to_last() {
    let kept = |queue: &str, producer: &str| {
        ledger(&finish(&design(queue, producer, "start: 5s", "actions: [{at: 2s, do: restart_broker, for: 1s}]")))[2]
    };
    let transient = "properties: {delivery_mode: 1}";
    assert_eq!(
        [kept("", ""), kept("", transient), kept("durable: false", ""), kept(QUORUM, transient)],
        [10, 0, 0, 10]
    );
}

#[test]
fn an_alarm_holds_publishes_back_and_loses_none() {
    let mut run = start(&design("", "", "", "actions: [{at: 250, do: alarm, for: 5s}]"));
    run.run_until(5000);
    assert_eq!((ledger(&run), run.report().queues["q"].ready), ([10, 0, 3, 7, 0, 0], 0));
    run.run_to_end();
    assert_eq!((ledger(&run), run.report().out_of_order), ([10, 0, 10, 0, 0, 0], 0));
}

#[test]
fn a_quorum_queue_outlives_one_node_of_three_and_waits_for_two() {
    let with = |queue: &str, actions: &str| {
        start(&design(queue, "confirms: true, node: 3", "node: 3", &format!("nodes: 3\nactions: [{actions}]")))
    };
    let one = "{at: 250, do: stop_node, node: 1, for: 60s}";
    let (mut classic, mut quorum) = (with("", one), with(QUORUM, one));
    let mut minority = with(QUORUM, &format!("{one}, {{at: 250, do: cut_off, node: 2, for: 30s}}"));
    for run in [&mut classic, &mut quorum, &mut minority] {
        run.run_until(29_000);
    }
    assert_eq!(
        [ledger(&classic), ledger(&quorum), ledger(&minority)],
        [[10, 0, 3, 0, 7, 0], [10, 0, 10, 0, 0, 0], [10, 0, 3, 7, 0, 0]]
    );
    minority.run_until(31_000);
    assert_eq!(ledger(&minority), [10, 0, 10, 0, 0, 0]);
}

#[test]
fn an_outage_fails_calls_after_their_timeout_and_trips_an_alert() {
    let run = finish(&design(
        "",
        "",
        "service: api, prefetch: 1, on_failure: requeue",
        "services: [{name: api, latency: 10, timeout: 2s}]
alerts: [{name: backlog, queue: q, ready_above: 2, for: 1s}]
actions: [{at: 150, do: outage, service: api, for: 3s}]",
    ));
    let figure =
        |figure, of: Option<&str>| run.figure(&Expectation { figure, of: of.map(Into::into), ..Default::default() });
    // #3 times out at 2,200 and 4,200 ms, then eight messages take 10 ms each.
    assert_eq!((ledger(&run), run.report().consumers["c"].failed, run.now()), ([10, 0, 10, 0, 0, 0], 2, 4280));
    assert_eq!(figure(Figure::FirstAt, Some("backlog")), Some(1500));
    assert_eq!(figure(Figure::TimeToRecover, None), Some(4130));
    assert_eq!(figure(Figure::LatencyMax, None), Some(4010));
}

#[test]
fn a_consumer_that_is_refused_waits_and_lets_the_run_end() {
    let run = finish(&design("", "", "declares: {x-message-ttl: 5}", ""));
    assert_eq!(ledger(&run), [10, 0, 0, 10, 0, 0]);
    let told = run.log().iter(run.log().range()).map(|(_, event)| hopscope::sim::narrate(event).to_string());
    assert_eq!(
        told.filter(|sentence| sentence.contains("406 PRECONDITION_FAILED - inequivalent arg 'x-message-ttl'")).count(),
        1
    );
}
