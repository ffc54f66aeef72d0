//! Every place where a scenario names one of its nodes.

use serde_json::Value;

use super::*;
use crate::broker::Table;
use crate::scenario::{Act, AnswerOr, Figure, MessageKind, Target};
use crate::scene::destination;

pub(super) type Visit<'a> = &'a mut dyn FnMut(NodeKind, &mut String);

pub fn rename(scenario: &mut Scenario, id: &NodeId, name: &str) -> Result<NodeId, Phrase> {
    let renamed = NodeId::new(id.kind, name);
    if index_of(scenario, id).is_none() {
        return Err(missing(&id.name));
    }
    if name.is_empty() {
        return Err(phrase!("edit-name-empty"));
    }
    if renamed != *id && exists(scenario, &renamed) {
        return Err(phrase!("edit-name-taken", name = name));
    }
    each(scenario, &mut |kind, found| {
        if kind == id.kind && *found == id.name {
            *found = name.to_owned();
        }
    });
    Ok(renamed)
}

macro_rules! each_in_parts {
    ($parts:expr, $visit:ident) => {{
        let parts = $parts;
        for exchange in &mut parts.exchanges {
            $visit(NodeKind::Exchange, &mut exchange.name);
            in_table(&mut exchange.arguments, "", $visit);
        }
        for queue in &mut parts.queues {
            $visit(NodeKind::Queue, &mut queue.name);
            in_table(&mut queue.arguments, "x-", $visit);
        }
        for binding in &mut parts.bindings {
            $visit(NodeKind::Exchange, &mut binding.source);
            $visit(destination(binding).kind, &mut binding.destination);
        }
        for policy in parts.policies.iter_mut().chain(&mut parts.operator_policies) {
            in_table(&mut policy.definition, "", $visit);
        }
        parts.producers.iter_mut().for_each(|producer| in_producer(producer, $visit));
        parts.consumers.iter_mut().for_each(|consumer| in_consumer(consumer, $visit));
        parts.services.iter_mut().for_each(|service| $visit(NodeKind::Service, &mut service.name));
        parts.alerts.iter_mut().for_each(|alert| $visit(NodeKind::Queue, &mut alert.queue));
    }};
}

/// Visits declarations as well as references.
pub(super) fn each(scenario: &mut Scenario, visit: Visit) {
    for index in 0..scenario.expect.len() {
        if let Some((kind, of)) = expected_kind(scenario, index).zip(scenario.expect[index].of.as_mut()) {
            visit(kind, of);
        }
    }
    each_in_parts!(&mut *scenario, visit);
    scenario.actions.iter_mut().for_each(|action| in_act(&mut action.act, visit));
    let mut in_id = |text: String| match NodeId::parse(&text) {
        Some(mut id) => {
            visit(id.kind, &mut id.name);
            id.to_string()
        }
        None => text,
    };
    scenario.positions = std::mem::take(&mut scenario.positions).into_iter().map(|(id, at)| (in_id(id), at)).collect();
    for dismissal in &mut scenario.dismissed {
        dismissal.subject = in_id(std::mem::take(&mut dismissal.subject));
    }
}

/// The kind of node that an expectation narrows its figure to.
pub(super) fn expected_kind(scenario: &Scenario, index: usize) -> Option<NodeKind> {
    let expectation = &scenario.expect[index];
    let of = expectation.of.as_ref()?;
    match expectation.figure {
        Figure::Lost | Figure::Alerts => None,
        Figure::Failed => Some(NodeKind::Consumer),
        _ if scenario.queue(of).is_some() => Some(NodeKind::Queue),
        _ => scenario.consumer(of).map(|_| NodeKind::Consumer),
    }
}

pub(super) fn in_act(act: &mut Act, visit: Visit) {
    match act {
        Act::Publish { producer, message, .. } => {
            // Which exchange it inherits is not known here; only the default one makes a key a name.
            let inherited = if producer.is_some() { "?" } else { "" };
            producer.iter_mut().for_each(|name| visit(NodeKind::Producer, name));
            message.iter_mut().for_each(|kind| in_message(kind, inherited, visit));
        }
        Act::Settle { consumer, .. }
        | Act::FailNext { consumer, .. }
        | Act::SetFailureRate { consumer, .. }
        | Act::Slow { consumer, .. }
        | Act::Scale { consumer, .. }
        | Act::Fix { consumer }
        | Act::Hang { consumer }
        | Act::AckTwice { consumer }
        | Act::Cancel { consumer } => visit(NodeKind::Consumer, consumer),
        Act::Crash { consumer, producer, .. }
        | Act::Disconnect { consumer, producer, .. }
        | Act::Restart { consumer, producer } => {
            consumer.iter_mut().for_each(|name| visit(NodeKind::Consumer, name));
            producer.iter_mut().for_each(|name| visit(NodeKind::Producer, name));
        }
        Act::Outage { service, .. } | Act::Recover { service } | Act::SetLatency { service, .. } => {
            visit(NodeKind::Service, service);
        }
        Act::Purge { queue } | Act::DeleteQueue { queue } => visit(NodeKind::Queue, queue),
        Act::Reprocess { queue, to, .. } => {
            visit(NodeKind::Queue, queue);
            to.iter_mut().for_each(|to| in_address(&mut to.exchange, to.routing_key.as_mut(), visit));
        }
        Act::Change(patch) | Act::Edited(patch) => {
            for parts in [&mut patch.put, &mut patch.remove] {
                each_in_parts!(parts, visit);
            }
        }
        Act::RestartBroker { .. }
        | Act::Alarm { .. }
        | Act::ClearAlarm {}
        | Act::StopNode { .. }
        | Act::CutOff { .. }
        | Act::StartNode { .. } => {}
    }
}

/// To the default exchange, a key is a queue's name.
fn in_address(exchange: &mut String, key: Option<&mut String>, visit: Visit) {
    match key {
        Some(queue) if exchange.is_empty() => visit(NodeKind::Queue, queue),
        _ => visit(NodeKind::Exchange, exchange),
    }
}

fn in_table(table: &mut Table, prefix: &str, visit: Visit) {
    let (mut exchange, mut key) = (None, None);
    for (name, value) in table {
        match (name.strip_prefix(prefix), value) {
            (Some("dead-letter-exchange"), Value::String(text)) => exchange = Some(text),
            (Some("dead-letter-routing-key"), Value::String(text)) => key = Some(text),
            (Some(ALTERNATE_EXCHANGE), Value::String(text)) => visit(NodeKind::Exchange, text),
            _ => {}
        }
    }
    if let Some(exchange) = exchange {
        in_address(exchange, key, visit);
    }
}

fn in_message(kind: &mut MessageKind, inherited: &str, visit: Visit) {
    in_address(kind.exchange.as_mut().unwrap_or(&mut inherited.to_owned()), kind.routing_key.as_mut(), visit);
}

fn in_producer(producer: &mut Producer, visit: Visit) {
    visit(NodeKind::Producer, &mut producer.name);
    let own = producer.exchange.clone().unwrap_or_default();
    producer.messages.iter_mut().for_each(|kind| in_message(kind, &own, visit));
    in_address(producer.exchange.as_mut().unwrap_or(&mut String::new()), Some(&mut producer.routing_key), visit);
}

fn in_consumer(consumer: &mut Consumer, visit: Visit) {
    visit(NodeKind::Consumer, &mut consumer.name);
    consumer.queue.iter_mut().chain(&mut consumer.queues).for_each(|name| visit(NodeKind::Queue, name));
    consumer.service.iter_mut().for_each(|name| visit(NodeKind::Service, name));
    consumer.declares.iter_mut().for_each(|arguments| in_table(arguments, "x-", visit));
    for target in targets(consumer) {
        in_address(&mut target.exchange, target.routing_key.as_mut(), visit);
    }
}

pub(super) fn targets(consumer: &mut Consumer) -> Vec<&mut Target> {
    let (mut targets, mut endings) = (Vec::new(), Vec::new());
    for reaction in consumer.on_failure.iter_mut().chain(&mut consumer.on_permanent_failure) {
        if let AnswerOr::Or(retry) = reaction {
            targets.extend(&mut retry.retry);
            endings.push(&mut retry.then);
        }
    }
    if let Some(reprocess) = &mut consumer.reprocess {
        targets.push(&mut reprocess.to);
        endings.push(&mut reprocess.then);
    }
    for ending in endings {
        if let AnswerOr::Or(target) = ending {
            targets.push(target);
        }
    }
    targets
}
