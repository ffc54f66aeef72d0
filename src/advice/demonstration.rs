//! Builds the run behind "Show me": the user's topology, with only the clients that the point needs.

use super::survey::Probe;
use crate::broker::Properties;
use crate::scenario::{
    Act, Action, AnswerOr, Consumer, Expectation, Figure, LossCause, MessageKind, Ms, NodeId, NodeKind, Producer,
    Retry, Scenario, validate,
};

/// The name of the producer, and of a consumer if the user has none to show it with.
pub const DEMO: &str = "demo";

#[derive(Clone, Debug, PartialEq)]
pub struct Demonstration {
    /// Its `expect` states what the run shows.
    pub scenario: Scenario,
    /// By this time it has shown it. Some demonstrations are of loops that never end.
    pub until: Ms,
    /// The user's consumers, to choose from.
    bench: Vec<Consumer>,
}

impl Demonstration {
    pub(super) fn on(original: &Scenario) -> Self {
        let mut scenario = original.clone();
        scenario.producers = vec![Producer { name: DEMO.into(), confirms: true, ..Producer::default() }];
        let bench = std::mem::take(&mut scenario.consumers);
        scenario.services.clear();
        scenario.alerts.clear();
        scenario.actions.clear();
        scenario.expect.clear();
        Self { scenario, until: Ms(1000), bench }
    }

    pub(super) fn publish(&mut self, at: u64, probe: &Probe, count: u64) -> &mut MessageKind {
        // A dead letter may enter where a client may not, and the probe stands in for it.
        let entrance = self.scenario.exchanges.iter_mut().filter(|exchange| exchange.name == *probe.exchange);
        entrance.for_each(|exchange| exchange.internal = false);
        let expiration = probe.expiration.map(|ms| ms.to_string());
        let mut properties = Properties { headers: (*probe.headers).clone(), expiration, ..Properties::default() };
        properties.headers.remove("x-delay");
        let (exchange, routing_key) = (probe.exchange.to_string(), probe.routing_key.to_string());
        let producer = &mut self.scenario.producers[0];
        if producer.exchange.is_none() {
            (producer.exchange, producer.routing_key) = (Some(exchange.clone()), routing_key.clone());
        }
        let (exchange, routing_key, properties) = (Some(exchange), Some(routing_key), Some(properties));
        let message = Some(Box::new(MessageKind { exchange, routing_key, properties, ..MessageKind::default() }));
        self.act(
            at,
            Act::Publish { producer: Some(DEMO.into()), message, count: count.try_into().unwrap_or(u32::MAX) },
        );
        match self.scenario.actions.last_mut() {
            Some(Action { act: Act::Publish { message: Some(message), .. }, .. }) => message,
            _ => unreachable!("the last action is the publish"),
        }
    }

    pub(super) fn producer(&mut self) -> &mut Producer {
        &mut self.scenario.producers[0]
    }

    pub(super) fn act(&mut self, at: u64, act: Act) {
        self.scenario.actions.push(Action { at: Ms(at), act, live: false });
        self.lasts(at);
    }

    /// The user's consumer on one queue, with nothing left to chance.
    pub(super) fn keep(&mut self, name: &str, queue: &str) -> &mut Consumer {
        let consumer = self.bench.iter().find(|consumer| consumer.name == name).cloned().unwrap_or_default();
        let work = Ms(consumer.work.0.clamp(100, 1000));
        let Consumer { preset, prefetch, auto_ack, confirms, idempotent, concurrency, .. } = consumer;
        let Consumer { on_failure, on_permanent_failure, reprocess, arguments, .. } = consumer;
        let (name, queue) = (name.into(), Some(queue.into()));
        self.scenario.consumers.push(Consumer {
            name,
            queue,
            preset,
            prefetch,
            auto_ack,
            work,
            on_failure,
            on_permanent_failure,
            reprocess,
            confirms,
            idempotent,
            concurrency,
            arguments,
            ..Consumer::default()
        });
        self.scenario.consumers.last_mut().expect("just pushed")
    }

    /// The same, answering a poison message as it answers a passing or `permanent` failure once its retries are over.
    pub(super) fn keep_at_last_attempt(&mut self, name: &str, queue: &str, permanent: bool) {
        let consumer = self.keep(name, queue);
        consumer.on_permanent_failure = Some(match consumer.reaction(permanent) {
            AnswerOr::Or(retry) => AnswerOr::Or(Retry { then: retry.then.clone(), ..Retry::default() }),
            answer => answer.clone(),
        });
    }

    pub(super) fn add_consumer(&mut self, queue: &str) -> &mut Consumer {
        let name = super::edits::free_name(DEMO, "", |name| self.bench.iter().any(|consumer| consumer.name == name));
        let consumer = self.keep(&name, queue);
        consumer.prefetch = Some(1);
        consumer
    }

    /// The last thing to see happens at about this time.
    pub(super) fn lasts(&mut self, ms: u64) {
        self.until = self.until.max(Ms(ms.saturating_add(1000)).min(Ms::MAX));
    }

    pub(super) fn shows(&mut self, figure: Figure, of: &str, at_least: u64) {
        self.expect(figure, of, Some(at_least), None);
    }

    pub(super) fn loses(&mut self, cause: LossCause) {
        self.shows(Figure::Lost, cause.word(), 1);
    }

    pub(super) fn shows_no(&mut self, figure: Figure, of: &str) {
        self.expect(figure, of, None, Some(0));
    }

    fn expect(&mut self, figure: Figure, of: &str, at_least: Option<u64>, at_most: Option<u64>) {
        let of = (!of.is_empty()).then(|| of.to_owned());
        self.scenario.expect.push(Expectation { figure, of, at_least, at_most, ..Expectation::default() });
    }

    pub(super) fn finish(mut self, title: String, description: String) -> Option<Self> {
        let scenario = &mut self.scenario;
        (scenario.title, scenario.description) = (title, description);
        scenario.producers.retain(|producer| !producer.sends().is_empty());
        let consumers = &scenario.consumers;
        scenario.positions.retain(|key, _| match NodeId::parse(key) {
            Some(NodeId { kind: NodeKind::Consumer, name }) => consumers.iter().any(|consumer| consumer.name == name),
            Some(NodeId { kind, .. }) => matches!(kind, NodeKind::Exchange | NodeKind::Queue),
            None => false,
        });
        validate(scenario).is_empty().then_some(self)
    }
}
