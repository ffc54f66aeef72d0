//! Deleting nodes and edges, and with them whatever would be left dangling.

use std::collections::BTreeSet;

use super::*;
use crate::scenario::{Act, Answer, AnswerOr, Finally, Target};
use crate::scene::{EdgeId, EdgeKind, destination};

/// Picks routes by their exchange and key.
type Doomed<'a> = &'a dyn Fn(&str, &str) -> bool;

pub fn remove_nodes(scenario: &mut Scenario, ids: &BTreeSet<NodeId>) {
    let gone = |kind, name: &str| ids.contains(&NodeId::new(kind, name));
    let expired: Vec<bool> = (0..scenario.expect.len())
        .map(|index| references::expected_kind(scenario, index).zip(scenario.expect[index].of.as_ref()))
        .map(|subject| subject.is_some_and(|(kind, name)| gone(kind, name)))
        .collect();
    let mut expired = expired.into_iter();
    scenario.expect.retain(|_| expired.next() != Some(true));
    scenario.producers.retain(|part| !gone(NodeKind::Producer, &part.name));
    scenario.exchanges.retain(|part| !gone(NodeKind::Exchange, &part.name));
    scenario.queues.retain(|part| !gone(NodeKind::Queue, &part.name));
    scenario.consumers.retain(|part| !gone(NodeKind::Consumer, &part.name));
    scenario.services.retain(|part| !gone(NodeKind::Service, &part.name));
    scenario.bindings.retain(|b| !gone(NodeKind::Exchange, &b.source) && !ids.contains(&destination(b)));
    scenario.alerts.retain(|alert| !gone(NodeKind::Queue, &alert.queue));
    scenario.positions.retain(|id, _| NodeId::parse(id).is_none_or(|id| !ids.contains(&id)));
    // What was done by hand is the run's past, and stays.
    scenario.actions.retain_mut(|action| {
        let mut aimed = false;
        references::in_act(&mut action.act, &mut |kind, name| aimed |= gone(kind, name));
        !aimed || action.live || matches!(action.act, Act::Edited(_))
    });
    for consumer in &mut scenario.consumers {
        stop_reading(consumer, &|queue| gone(NodeKind::Queue, queue));
        consumer.service.take_if(|service| gone(NodeKind::Service, service));
    }
    for exchange in &mut scenario.exchanges {
        let names_gone = |value: &serde_json::Value| value.as_str().is_some_and(|name| gone(NodeKind::Exchange, name));
        exchange.arguments.retain(|key, value| key != ALTERNATE_EXCHANGE || !names_gone(value));
    }
    cut_routes(scenario, None, &|exchange, key| {
        gone(NodeKind::Exchange, exchange) || exchange.is_empty() && gone(NodeKind::Queue, key)
    });
}

pub fn remove_edge(scenario: &mut Scenario, edge: &EdgeId) -> Result<(), Phrase> {
    let (from, to) = (&edge.from.name, &edge.to.name);
    let before = scenario.clone();
    match edge.kind {
        EdgeKind::Binding => scenario.bindings.retain(|b| b.source != *from || destination(b) != edge.to),
        EdgeKind::Implicit => cut_routes(scenario, None, &|exchange, key| exchange.is_empty() && key == to),
        EdgeKind::Alternate => set_argument(&mut exchange(scenario, from)?.arguments, ALTERNATE_EXCHANGE, None),
        EdgeKind::Consume => stop_reading(consumer(scenario, to)?, &|queue| queue == from),
        EdgeKind::Call => consumer(scenario, from)?.service = None,
        EdgeKind::Publish | EdgeKind::DeadLetter | EdgeKind::Republish => {
            cut_routes(scenario, Some(&edge.from), &|exchange, _| exchange == to);
        }
    }
    if *scenario == before { Err(phrase!("edit-edge-from-elsewhere")) } else { Ok(()) }
}

fn stop_reading(consumer: &mut Consumer, doomed: &dyn Fn(&str) -> bool) {
    consumer.queue.take_if(|queue| doomed(queue));
    consumer.queues.retain(|queue| !doomed(queue));
}

/// Takes away the publishes, dead-letter routes and republishes of one sender, or of all.
fn cut_routes(scenario: &mut Scenario, sender: Option<&NodeId>, doomed: Doomed) {
    let sends = |kind, name: &str| sender.is_none_or(|id| id.kind == kind && id.name == name);
    for producer in scenario.producers.iter_mut().filter(|producer| sends(NodeKind::Producer, &producer.name)) {
        cut_publishes(producer, doomed);
    }
    for queue in scenario.queues.iter_mut().filter(|queue| sends(NodeKind::Queue, &queue.name)) {
        let text = |key| queue.arguments.get(key).and_then(|value| value.as_str());
        if text(DEAD_LETTER_EXCHANGE).is_some_and(|exchange| doomed(exchange, text(DEAD_LETTER_KEY).unwrap_or(""))) {
            queue.arguments.retain(|key, _| key != DEAD_LETTER_EXCHANGE && key != DEAD_LETTER_KEY);
        }
    }
    for consumer in scenario.consumers.iter_mut().filter(|consumer| sends(NodeKind::Consumer, &consumer.name)) {
        cut_republishes(consumer, doomed);
    }
}

fn cut_publishes(producer: &mut Producer, doomed: Doomed) {
    let was = producer.clone();
    producer.messages.retain(|kind| !doomed(was.fill(kind).exchange, was.fill(kind).routing_key));
    let emptied = producer.messages.is_empty() && !was.messages.is_empty();
    if emptied || doomed(was.exchange.as_deref().unwrap_or_default(), &was.routing_key) {
        for kind in producer.messages.iter_mut().filter(|_| was.exchange.is_some() || !was.routing_key.is_empty()) {
            kind.exchange = kind.exchange.take().or(was.exchange.clone());
            kind.routing_key.get_or_insert_with(|| was.routing_key.clone());
        }
        (producer.exchange, producer.routing_key) = (None, String::new());
    }
}

fn cut_republishes(consumer: &mut Consumer, doomed: Doomed) {
    let doomed = |target: &Target| doomed(&target.exchange, target.routing_key.as_deref().unwrap_or_default());
    let cut_ending = |then: &mut Finally| {
        if then.details().is_some_and(doomed) {
            *then = AnswerOr::Answer(Answer::Reject);
        }
    };
    for reaction in [&mut consumer.on_failure, &mut consumer.on_permanent_failure] {
        if let Some(AnswerOr::Or(retry)) = reaction {
            retry.retry.retain(|target| !doomed(target));
            cut_ending(&mut retry.then);
            if let (true, None, AnswerOr::Answer(answer)) = (retry.retry.is_empty(), retry.rejections, &retry.then) {
                *reaction = Some(AnswerOr::Answer(*answer));
            }
        }
    }
    consumer.reprocess.take_if(|reprocess| doomed(&reprocess.to));
    consumer.reprocess.iter_mut().for_each(|reprocess| cut_ending(&mut reprocess.then));
}
