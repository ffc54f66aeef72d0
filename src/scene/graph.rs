//! The nodes and edges that a scenario implies, not yet placed.

use super::form::plain;
use super::geometry::{Line, Point, point};
use super::{Edge, EdgeKind, Font, Node, Origin, draw};
use crate::broker::{BUILT_IN_EXCHANGES, Map, QueueType, Set, Settings, Source, alternate_exchange};
use crate::phrase;
use crate::scenario::{
    Act, Binding, Consumer, DestinationType, Ms, NodeId, NodeKind, Patch, Producer, Queue, Scenario,
};
use crate::words::{Language, grouped};

const NAME_ROOM: f64 = 270.0;
const KEY_ROOM: f64 = 190.0;
const MOST_KEYS: usize = 4;

struct Graph {
    language: Language,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    places: Map<NodeId, usize>,
    joins: Map<(usize, usize, EdgeKind), usize>,
}

pub fn of(scenario: &Scenario, language: Language) -> (Vec<Node>, Vec<Edge>) {
    let mut graph =
        Graph { language, nodes: Vec::new(), edges: Vec::new(), places: Map::default(), joins: Map::default() };
    graph.add(with_additions(scenario).as_ref().unwrap_or(scenario));
    for edge in &mut graph.edges {
        if edge.label.len() > MOST_KEYS {
            let more = edge.label.split_off(MOST_KEYS - 1).len();
            edge.label.push(format!("+{more}"));
        }
    }
    (graph.nodes, graph.edges)
}

/// What a timed change will add is drawn from the start, so that its messages have a path.
fn with_additions(scenario: &Scenario) -> Option<Scenario> {
    let mut whole = None;
    for action in &scenario.actions {
        if let Act::Change(patch) = &action.act {
            Patch { put: patch.put.clone(), ..Patch::default() }.apply(whole.get_or_insert_with(|| scenario.clone()));
        }
    }
    let mut whole = whole?;
    Patch { put: Patch::between(&whole, scenario).put, ..Patch::default() }.apply(&mut whole);
    Some(whole)
}

impl Graph {
    fn add(&mut self, scenario: &Scenario) {
        let policies = scenario.broker_policies();
        let effective = |queue: &Queue| Settings::effective(&queue.name, &queue.arguments, &policies);
        let settings: Vec<Settings> = scenario.queues.iter().map(effective).collect();
        for producer in &scenario.producers {
            self.declare(NodeKind::Producer, &producer.name, producer_caption(producer, self.language));
        }
        for exchange in &scenario.exchanges {
            self.declare(NodeKind::Exchange, &exchange.name, exchange.kind.clone());
        }
        let read: Set<&str> = scenario.consumers.iter().flat_map(Consumer::reads).collect();
        for (queue, settings) in scenario.queues.iter().zip(&settings) {
            let place = self.declare(NodeKind::Queue, &queue.name, queue_caption(settings, queue.durable));
            let expires = settings.message_ttl.is_some() || !scenario.consumers.is_empty();
            self.nodes[place].waits =
                expires && settings.dead_letter_exchange.is_some() && !read.contains(queue.name.as_str());
        }
        for consumer in &scenario.consumers {
            let place = self.declare(NodeKind::Consumer, &consumer.name, consumer_caption(consumer, self.language));
            self.nodes[place].fails = percent(consumer.failure_rate);
        }
        for service in &scenario.services {
            self.declare(NodeKind::Service, &service.name, self.language.text("scene-service"));
        }

        for producer in &scenario.producers {
            for sent in producer.sends() {
                self.send((NodeKind::Producer, &producer.name), EdgeKind::Publish, sent.exchange, sent.routing_key);
            }
        }
        for action in &scenario.actions {
            if let Act::Publish { producer: Some(name), message: Some(kind), .. } = &action.act
                && let Some(sent) = scenario.producer(name).map(|producer| producer.fill(kind))
            {
                let key = if sent.exchange.is_empty() { sent.routing_key } else { "" };
                self.send((NodeKind::Producer, name), EdgeKind::Publish, sent.exchange, key);
            }
        }
        for binding in &scenario.bindings {
            let (from, to) = ((NodeKind::Exchange, binding.source.as_str()), destination(binding));
            self.join(from, (to.kind, &to.name), EdgeKind::Binding, &binding_label(binding));
        }
        for exchange in &scenario.exchanges {
            if let Some(alternate) = alternate_exchange(&exchange.name, &exchange.arguments, &policies) {
                let (from, to) =
                    ((NodeKind::Exchange, exchange.name.as_str()), (NodeKind::Exchange, alternate.as_str()));
                self.join(from, to, EdgeKind::Alternate, "alternate");
            }
        }
        for consumer in &scenario.consumers {
            let own = (NodeKind::Consumer, consumer.name.as_str());
            for queue in consumer.reads() {
                self.join((NodeKind::Queue, queue), own, EdgeKind::Consume, "");
            }
            if let Some(service) = &consumer.service {
                self.join(own, (NodeKind::Service, service), EdgeKind::Call, "");
            }
            for target in consumer.targets() {
                self.send(own, EdgeKind::Republish, &target.exchange, target.routing_key.as_deref().unwrap_or(""));
            }
        }
        for (queue, settings) in scenario.queues.iter().zip(&settings) {
            if let Some(exchange) = &settings.dead_letter_exchange {
                let key = settings.dead_letter_key.as_deref().unwrap_or("");
                self.send((NodeKind::Queue, &queue.name), EdgeKind::DeadLetter, exchange, key);
            }
        }
        self.mark_parking();
    }

    /// A queue parks if only failures lead to it and nothing leads on from it, but to a worker.
    fn mark_parking(&mut self) {
        let mut fed = vec![[false; 2]; self.nodes.len()];
        for edge in &self.edges {
            fed[edge.to][usize::from(edge.kind.is_failure())] = true;
        }
        let returned: Set<usize> =
            self.edges.iter().filter(|edge| self.nodes[edge.from].waits).map(|edge| edge.to).collect();
        let read: Set<usize> =
            self.edges.iter().filter(|edge| edge.kind == EdgeKind::Consume).map(|edge| edge.from).collect();
        for edge in &self.edges {
            let to = &mut self.nodes[edge.to];
            let retried = returned.contains(&edge.from) && (edge.kind == EdgeKind::Binding || read.contains(&edge.to));
            to.parks |= to.id.kind == NodeKind::Queue && !to.waits && fed[edge.from] == [false, true] && !retried;
        }
    }

    fn declare(&mut self, kind: NodeKind, name: &str, caption: String) -> usize {
        self.insert(NodeId::new(kind, name), name, &caption, Origin::Declared)
    }

    fn insert(&mut self, id: NodeId, name: &str, caption: &str, origin: Origin) -> usize {
        *self.places.entry(id.clone()).or_insert_with(|| {
            let name = Font::Name.wrap(name, NAME_ROOM, 3);
            let caption = Font::Caption.shorten(caption, NAME_ROOM);
            let text = point(Font::Name.widest(&name).max(Font::Caption.width(&caption)), name.len() as f64);
            let (size, centre) = (draw::node_size(id.kind, text), Point::default());
            self.nodes.push(Node {
                id,
                centre,
                size,
                name,
                caption,
                origin,
                waits: false,
                parks: false,
                fails: 0,
                mirrored: false,
            });
            self.nodes.len() - 1
        })
    }

    fn find(&mut self, (kind, name): (NodeKind, &str)) -> usize {
        let id = NodeId::new(kind, name);
        if let Some(&place) = self.places.get(&id) {
            return place;
        }
        match built_in_type(name).filter(|_| kind == NodeKind::Exchange) {
            Some(_) if name.is_empty() => {
                let (name, caption) = (self.language.text("scene-default"), self.language.text("scene-by-name"));
                self.insert(id, &name, &caption, Origin::BuiltIn)
            }
            Some(kind) => self.insert(id, name, kind, Origin::BuiltIn),
            None => self.insert(id, name, &self.language.text("scene-missing"), Origin::Missing),
        }
    }

    fn join(&mut self, from: (NodeKind, &str), to: (NodeKind, &str), kind: EdgeKind, label: &str) {
        let (from, to) = (self.find(from), self.find(to));
        let place = *self.joins.entry((from, to, kind)).or_insert_with(|| {
            self.edges.push(Edge {
                from,
                to,
                kind,
                label: Vec::new(),
                label_at: Point::default(),
                line: Line::default(),
            });
            self.edges.len() - 1
        });
        let lines = &mut self.edges[place].label;
        let new: Vec<String> = label.lines().map(|line| Font::Key.shorten(line, KEY_ROOM)).collect();
        if !new.is_empty() && !lines.windows(new.len()).take(MOST_KEYS * 4).any(|known| known == new) {
            lines.extend(new);
        }
    }

    /// Through the default exchange the key is a queue's name, and is drawn as an edge to it.
    fn send(&mut self, from: (NodeKind, &str), kind: EdgeKind, exchange: &str, key: &str) {
        let to = (NodeKind::Exchange, exchange);
        let names_queue = exchange.is_empty() && self.places.contains_key(&NodeId::new(NodeKind::Queue, key));
        self.join(from, to, kind, if names_queue { "" } else { key });
        if names_queue {
            self.join(to, (NodeKind::Queue, key), EdgeKind::Implicit, "");
        }
    }
}

pub fn destination(binding: &Binding) -> NodeId {
    let kind = match binding.destination_type {
        DestinationType::Queue => NodeKind::Queue,
        DestinationType::Exchange => NodeKind::Exchange,
    };
    NodeId::new(kind, &binding.destination)
}

pub fn built_in_type(exchange: &str) -> Option<&'static str> {
    BUILT_IN_EXCHANGES.into_iter().find(|(name, _)| *name == exchange).map(|(_, kind)| kind)
}

fn binding_label(binding: &Binding) -> String {
    let (mode, headers): (Vec<_>, Vec<_>) = binding.arguments.iter().partition(|(key, _)| *key == "x-match");
    let pairs = mode.into_iter().chain(headers).map(|(key, value)| format!("{key}: {}", plain(value)));
    let key = Some(binding.routing_key.clone()).filter(|key| !key.is_empty());
    key.into_iter().chain(pairs).collect::<Vec<_>>().join("\n")
}

fn producer_caption(producer: &Producer, language: Language) -> String {
    match (producer.every, producer.count) {
        (Some(every), Some(count)) if count > 1 => phrase!("scene-every-count", every = every, count = count),
        (Some(every), None) => phrase!("scene-every", every = every),
        (_, Some(count)) if count > 0 => phrase!("scene-count", count = count),
        _ => phrase!("scene-by-hand"),
    }
    .say(language)
}

fn queue_caption(settings: &Settings, durable: bool) -> String {
    let limited = settings.sources.iter().any(|set| set.key == "delivery-limit" && set.source != Source::Default);
    let parts = [
        (settings.kind != QueueType::Classic).then(|| settings.kind.rules().word.to_owned()),
        (!durable).then(|| "non-durable".to_owned()),
        settings.message_ttl.map(|ttl| format!("TTL {}", Ms(ttl))),
        settings.max_length.map(|most| format!("max {}", grouped(most))),
        (settings.max_priority > 0).then(|| format!("priority 0–{}", settings.max_priority)),
        settings.delivery_limit.filter(|_| limited).map(|most| format!("delivery-limit {most}")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "classic".to_owned() } else { parts.join(" · ") }
}

pub fn percent(rate: f64) -> u32 {
    (rate * 100.0).round() as u32
}

fn consumer_caption(consumer: &Consumer, language: Language) -> String {
    let acks = match consumer.effective_prefetch() {
        _ if consumer.auto_ack => "auto-ack".to_owned(),
        0 => "prefetch ∞".to_owned(),
        prefetch => format!("prefetch {prefetch}"),
    };
    let percent = percent(consumer.failure_rate);
    let parts = [
        Some(acks),
        consumer.by_hand.then(|| language.text("scene-by-hand")),
        (percent > 0).then(|| phrase!("scene-fails", percent = percent).say(language)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
