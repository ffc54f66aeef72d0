//! Whole patterns, each added in one step.

use super::*;
use crate::broker::{QueueType, Settings};
use crate::scenario::{Answer, AnswerOr, Binding, Retry, Target};

const MOST_ATTEMPTS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder {
    /// In all, the first included.
    pub attempts: u32,
    pub first_delay: Ms,
    pub factor: f64,
}

impl Ladder {
    /// The pause before each retry.
    pub fn delays(self) -> Result<Vec<Ms>, Phrase> {
        if !(2..=MOST_ATTEMPTS).contains(&self.attempts) {
            return Err(phrase!("edit-ladder-attempts", most = MOST_ATTEMPTS));
        }
        if self.first_delay.0 == 0 || !(1.0..=100.0).contains(&self.factor) {
            return Err(phrase!("edit-ladder-growth"));
        }
        let growing = std::iter::successors(Some(self.first_delay.0 as f64), |delay| Some(delay * self.factor));
        let delays: Vec<Ms> = growing.take(self.attempts as usize - 1).map(|ms| Ms(ms.round() as u64)).collect();
        if delays.iter().any(|delay| *delay > Ms::MAX) { Err(phrase!("edit-ladder-too-long")) } else { Ok(delays) }
    }
}

fn settings(scenario: &Scenario, name: &str) -> Result<Settings, Phrase> {
    let queue = scenario.queue(name).ok_or_else(|| missing(name))?;
    let settings = Settings::effective(name, &queue.arguments, &scenario.broker_policies());
    if settings.kind == QueueType::Stream { Err(phrase!("edit-refuse-stream")) } else { Ok(settings) }
}

/// A fanout exchange of its own, so that a dead letter arrives whatever its key, and keeps it.
pub fn add_dead_letter_queue(scenario: &mut Scenario, work: &str) -> Result<NodeId, Phrase> {
    if settings(scenario, work)?.dead_letter_exchange.is_some() {
        return Err(phrase!("edit-has-dead-letter", name = work));
    }
    let source = add(scenario, NodeKind::Exchange, &format!("{work}.dlx"), None).name;
    exchange(scenario, &source)?.kind = "fanout".to_owned();
    set_dead_letter(scenario, work, Some(&source), None)?;
    let parking = add(scenario, NodeKind::Queue, &format!("{work}.dlq"), None);
    scenario.bindings.push(Binding { source, destination: parking.name.clone(), ..Default::default() });
    Ok(parking)
}

/// A wait queue for each delay, and a dead-letter queue for when they run out.
pub fn add_retry_ladder(scenario: &mut Scenario, work: &str, ladder: Ladder) -> Result<(), Phrase> {
    let delays = ladder.delays()?;
    if settings(scenario, work)?.dead_letter_exchange.is_none() {
        add_dead_letter_queue(scenario, work)?;
    }
    let reads = |consumer: &Consumer| consumer.reads().any(|queue| queue == work);
    if !scenario.consumers.iter().any(reads) {
        grow(scenario, &NodeId::new(NodeKind::Queue, work), Wire::Flow, None)?;
    }
    let through = add(scenario, NodeKind::Exchange, &format!("{work}.retry"), None).name;
    let mut retry = Vec::new();
    for (step, delay) in delays.iter().enumerate() {
        let key = delay.to_string();
        if !delays[..step].contains(delay) {
            let destination = add(scenario, NodeKind::Queue, &format!("{work}.retry.{key}"), None).name;
            wait(scenario, &destination, *delay, work)?;
            let (source, routing_key) = (through.clone(), key.clone());
            scenario.bindings.push(Binding { source, destination, routing_key, ..Default::default() });
        }
        retry.push(Target { exchange: through.clone(), routing_key: Some(key), ..Default::default() });
    }
    let then = AnswerOr::Answer(Answer::Reject);
    for consumer in scenario.consumers.iter_mut().filter(|consumer| reads(consumer)) {
        consumer.on_failure = Some(AnswerOr::Or(Retry { retry: retry.clone(), rejections: None, then: then.clone() }));
        (consumer.auto_ack, consumer.confirms) = (false, true);
    }
    Ok(())
}

/// Makes a queue hold each message for `delay`, then send it back to `work` and to no other queue.
pub(super) fn wait(scenario: &mut Scenario, name: &str, delay: Ms, work: &str) -> Result<(), Phrase> {
    queue(scenario, name)?.arguments.insert("x-message-ttl".to_owned(), delay.0.into());
    let mut inbound = scenario.bindings.iter().filter(|binding| binding.destination == work);
    let private = inbound.find(|binding| {
        let reached = matching(scenario, &binding.source, &binding.routing_key, &Default::default());
        let direct = keys::routes_as(scenario, &binding.source) == Some(crate::broker::ExchangeType::Direct);
        direct && reached.iter().all(|edge| edge.to == NodeId::new(NodeKind::Queue, work))
    });
    let (back, key) = private.map_or(("", work), |binding| (&binding.source, &binding.routing_key));
    let (back, key) = (back.to_owned(), key.to_owned());
    set_dead_letter(scenario, name, Some(&back), Some(&key))
}
