//! Producers and consumers that make an imported topology run.

use super::edits::free_name;
use super::survey::{Key, Probe, QueueFacts, Survey};
use crate::broker::{Name, NameMap, Properties};
use crate::scenario::{Answer, AnswerOr, Consumer, MessageKind, Ms, Producer, Retry, Scenario, limits};

/// Adds traffic for the queues that get none, and a consumer to each queue that should have one.
/// Wait queues and dead-letter queues get neither. It stops adding at the limit on nodes.
pub fn with_sample_clients(scenario: &Scenario) -> Scenario {
    let survey = &Survey::of(scenario);
    let mut sampled = scenario.clone();
    let Scenario { exchanges, queues, producers, consumers, services, .. } = scenario;
    let nodes = exchanges.len() + queues.len() + producers.len() + consumers.len() + services.len();
    let mut room = 0..limits::NODES.saturating_sub(nodes);
    let mut served: Vec<_> = survey.queues.iter().map(|queue| !queue.traffic.is_empty()).collect();
    let mut by_exchange = NameMap::<Vec<Probe>>::default();
    let is_read = |queue: &QueueFacts| !survey.is_wait_queue(queue) && !survey.is_end(queue);
    for (place, queue) in survey.queues.iter().enumerate().filter(|(_, queue)| is_read(queue)) {
        if !served[place] {
            let probe = entrance(survey, queue);
            survey.reach(&probe).queues.iter().for_each(|&reached| served[reached] = true);
            by_exchange.entry(probe.exchange.clone()).or_default().push(probe);
        }
    }
    for (exchange, probes) in by_exchange.iter().take_while(|_| room.next().is_some()) {
        let stem = if exchange.is_empty() { "default" } else { exchange };
        let name = free_name(stem, ".producer", |name| scenario.producer(name).is_some());
        sampled.producers.push(producer(name, exchange, &probes[..probes.len().min(limits::LIST)]));
    }
    let unread = survey.queues.iter().filter(|queue| queue.consumers.is_empty() && is_read(queue));
    for queue in unread.take(room.len()) {
        let name = free_name(queue.name, ".consumer", |name| scenario.consumer(name).is_some());
        sampled.consumers.push(consumer(survey, name, queue));
    }
    sampled
}

/// The way in that an application would use: not an internal exchange, and not one that is only drawn.
fn entrance(survey: &Survey, queue: &QueueFacts) -> Probe {
    let is_open = |probe: &Probe| {
        let exchange = survey.topology.exchange(&probe.exchange);
        exchange.is_some_and(|exchange| !exchange.spec.internal && exchange.routes_as.is_some())
    };
    let arrivals = survey.arrivals_at(queue).map(|arrival| Probe { expiration: None, ..arrival.probe.clone() });
    let bound = queue.bindings.iter().flat_map(|binding| survey.probes_for(binding));
    let mut ways = arrivals.filter(|probe| !probe.exchange.is_empty()).chain(bound).filter(is_open);
    let way = ways.find(|probe| probe.routing_key.len() <= limits::NAME_BYTES);
    way.unwrap_or_else(|| Probe::new("", queue.name, Key::QueueName))
}

fn producer(name: String, exchange: &Name, probes: &[Probe]) -> Producer {
    let properties = |probe: &Probe| Properties { headers: (*probe.headers).clone(), ..Properties::default() };
    let kind = |probe: &Probe| MessageKind {
        routing_key: Some(probe.routing_key.to_string()),
        properties: (!probe.headers.is_empty()).then(|| properties(probe)),
        ..MessageKind::default()
    };
    let exchange = Some(exchange.to_string());
    let producer =
        Producer { name, exchange, every: Some(Ms(1000)), mandatory: true, confirms: true, ..Producer::default() };
    let count = Some(probes.len().max(10) as u64 * 2);
    match probes {
        [only] => {
            Producer { routing_key: only.routing_key.to_string(), properties: properties(only), count, ..producer }
        }
        _ => Producer { messages: probes.iter().map(kind).collect(), count, ..producer },
    }
}

/// It fails now and then where the queue has a dead-letter route to show.
fn consumer(survey: &Survey, name: String, queue: &QueueFacts) -> Consumer {
    let retries = survey.onward(queue).any(|next| survey.is_wait_queue(next));
    let give_up = Retry { rejections: Some(3), then: AnswerOr::Answer(Answer::Ack), ..Retry::default() };
    Consumer {
        name,
        queue: Some(queue.name.to_owned()),
        prefetch: Some(10),
        work: Ms(200),
        failure_rate: if queue.has_dead_letter_exchange() { 0.2 } else { 0.0 },
        on_failure: retries.then_some(AnswerOr::Or(give_up)),
        ..Consumer::default()
    }
}
