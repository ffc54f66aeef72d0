//! Works out, with the broker's own routing, which messages can reach each queue and where they go from there.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use crate::broker::{
    self, Content, Destination, ExchangeType, Name, NameMap, Properties, Settings, Table, Topology, Verdict,
};
use crate::scenario::{Act, Binding, Consumer, DestinationType, Outgoing, Producer, Queue, Scenario, Target};

/// Kinds of message followed through one queue. More would rarely tell anything new.
const MOST_ARRIVALS: usize = 24;
const MOST_TRAFFIC: usize = 200;
/// Bindings looked at over all routing, so that a dense topology cannot freeze the page.
const ROUTING_BUDGET: usize = 3_000_000;
/// Stands for a wildcard's word, and for a key that could be anything.
const ANY_WORD: &str = "sample";

pub struct Survey<'a> {
    pub scenario: &'a Scenario,
    pub policies: Vec<broker::Policy>,
    pub topology: Topology,
    /// In the scenario's order. An index into this names a queue.
    pub queues: Vec<QueueFacts<'a>>,
    /// An index into this names an arrival.
    pub arrivals: Vec<Arrival>,
    /// Exchanges that are another's alternate.
    pub alternates: NameMap<()>,
    /// The faults aimed at each consumer.
    pub faults: NameMap<Vec<&'a Act>>,
    places: NameMap<usize>,
    routes: RefCell<BTreeMap<(Name, Name, String), Rc<Reach>>>,
    spent: Cell<usize>,
    followed: usize,
}

pub struct QueueFacts<'a> {
    pub name: &'a str,
    pub queue: &'a Queue,
    pub settings: Settings,
    pub consumers: Vec<&'a Consumer>,
    pub bindings: Vec<&'a Binding>,
    pub arrivals: Vec<usize>,
    /// What producers send that is routed here.
    pub traffic: Vec<(&'a Producer, Outgoing<'a>)>,
    /// Queues whose dead letters come here.
    pub dead_letters_from: Vec<usize>,
    /// Queues whose consumers republish here, each with whether that is their last resort.
    pub republished_from: Vec<(usize, bool)>,
    /// Asked for each queue that this one feeds, and so worked out once.
    pub waits: OnceCell<bool>,
}

/// How much is known of a message's routing key.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Exact,
    /// It stands for all that match a topic pattern.
    Matching(Name),
    /// It stands for any: the queue is bound without regard to keys.
    Any,
    /// Nothing is bound, so it is the queue's name, unless an application adds a binding.
    QueueName,
}

/// A publish that reaches a queue.
#[derive(Clone, Debug)]
pub struct Probe {
    pub exchange: Name,
    pub routing_key: Name,
    pub headers: Rc<Table>,
    pub key: Key,
    /// The message's own TTL.
    pub expiration: Option<u64>,
}

pub struct Arrival {
    pub queue: usize,
    pub probe: Probe,
    /// The queues that it comes from, as a dead letter or republished.
    pub sources: Vec<usize>,
    /// What it is as a dead letter, and how far that gets.
    pub letter: Option<(Probe, Rc<Reach>)>,
    /// The arrivals that its dead letter becomes.
    pub next: Vec<usize>,
}

#[derive(Default)]
pub struct Reach {
    pub queues: Vec<usize>,
    /// The way leads through an exchange that is not simulated, or was not followed.
    pub unknown: bool,
    /// With other headers than the probe's, it might get further.
    by_headers: bool,
}

impl Reach {
    pub fn is_nowhere(&self) -> bool {
        self.queues.is_empty() && !self.unknown && !self.by_headers
    }
}

impl Probe {
    pub fn new(exchange: &str, routing_key: &str, key: Key) -> Self {
        Self {
            exchange: exchange.into(),
            routing_key: routing_key.into(),
            headers: Rc::default(),
            key,
            expiration: None,
        }
    }

    pub fn sent(message: &Outgoing) -> Self {
        let expiration = message.properties.expiration.as_ref().and_then(|text| text.parse().ok());
        let headers = Rc::new(message.properties.headers.clone());
        Self { headers, expiration, ..Self::new(message.exchange, message.routing_key, Key::Exact) }
    }

    /// The same message, sent on to another exchange and perhaps with another key.
    fn redirected(&self, exchange: &str, routing_key: Option<&str>) -> Self {
        let kept = Self { exchange: exchange.into(), expiration: None, ..self.clone() };
        match routing_key {
            Some(routing_key) => Self { routing_key: routing_key.into(), key: Key::Exact, ..kept },
            None => kept,
        }
    }

    pub fn republished(&self, target: &Target) -> Self {
        let expiration = target.expiration.map(|ms| ms.0);
        Self { expiration, ..self.redirected(&target.exchange, target.routing_key.as_deref()) }
    }
}

impl<'a> Survey<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let mut survey = Self::unexplored(scenario);
        for producer in &scenario.producers {
            for message in producer.sends() {
                let probe = Probe::sent(&message);
                for &queue in &survey.reach(&probe).queues {
                    let traffic = &mut survey.queues[queue].traffic;
                    traffic.extend((traffic.len() < MOST_TRAFFIC).then_some((producer, message)));
                    survey.arrive(queue, &probe, None);
                }
            }
        }
        survey.follow();
        survey.guess_publishers();
        survey
    }

    fn unexplored(scenario: &'a Scenario) -> Self {
        let policies = scenario.broker_policies();
        let mut topology = Topology::default();
        topology.apply_policies(&policies);
        scenario.exchanges.iter().for_each(|exchange| topology.declare(exchange.spec(), &policies));
        let mut places = NameMap::default();
        let mut queues = Vec::new();
        for queue in &scenario.queues {
            places.insert(Name::from(&queue.name), queues.len());
            queues.push(QueueFacts {
                name: &queue.name,
                queue,
                settings: Settings::effective(&queue.name, &queue.arguments, &policies),
                consumers: Vec::new(),
                bindings: Vec::new(),
                arrivals: Vec::new(),
                traffic: Vec::new(),
                dead_letters_from: Vec::new(),
                republished_from: Vec::new(),
                waits: OnceCell::new(),
            });
        }
        for binding in &scenario.bindings {
            let broker::BindingSpec { source, destination, routing_key, arguments } = binding.spec();
            let destination = match (binding.destination_type, places.get(&destination)) {
                (DestinationType::Exchange, _) => Destination::Exchange(destination),
                (DestinationType::Queue, None) => continue,
                (DestinationType::Queue, Some(&place)) => {
                    queues[place].bindings.push(binding);
                    Destination::Queue(destination)
                }
            };
            topology.bind(broker::Binding { source, destination, routing_key, arguments });
        }
        for consumer in &scenario.consumers {
            let read = consumer.reads().filter_map(|name| places.get(&Name::from(name)));
            read.for_each(|&place| queues[place].consumers.push(consumer));
        }
        let mut alternates = NameMap::default();
        let declared = scenario.exchanges.iter().filter_map(|exchange| topology.exchange(&(&exchange.name).into()));
        alternates.extend(declared.filter_map(|exchange| Some((exchange.alternate.clone()?, ()))));
        let mut faults = NameMap::<Vec<_>>::default();
        for act in scenario.actions.iter().map(|action| &action.act) {
            super::roles::victim(act).into_iter().for_each(|name| faults.entry(name.into()).or_default().push(act));
        }
        let (arrivals, routes, spent) = Default::default();
        Self { scenario, policies, topology, queues, arrivals, alternates, faults, places, routes, spent, followed: 0 }
    }

    pub fn place(&self, queue: &str) -> Option<usize> {
        self.places.get(&Name::from(queue)).copied()
    }

    pub fn routes_as(&self, exchange: &str) -> Option<ExchangeType> {
        self.topology.exchange(&exchange.into())?.routes_as
    }

    pub fn arrivals_at(&self, queue: &QueueFacts) -> impl Iterator<Item = &Arrival> + Clone {
        queue.arrivals.clone().into_iter().map(|arrival| &self.arrivals[arrival])
    }

    /// A publish that lands in the queue.
    pub fn way_into(&self, queue: &QueueFacts) -> Probe {
        let first = self.arrivals_at(queue).next().map(|arrival| Probe { expiration: None, ..arrival.probe.clone() });
        first.unwrap_or_else(|| Probe::new("", queue.name, Key::QueueName))
    }

    /// Where a publish ends up, once any delay is over.
    pub fn reach(&self, probe: &Probe) -> Rc<Reach> {
        let headers =
            if probe.headers.is_empty() { String::new() } else { Value::from((*probe.headers).clone()).to_string() };
        let mut routes = self.routes.borrow_mut();
        let known = routes.entry((probe.exchange.clone(), probe.routing_key.clone(), headers));
        let reach = known.or_insert_with(|| Rc::new(self.route(probe))).clone();
        if self.afford(reach.queues.len()) { reach } else { Rc::new(Reach { unknown: true, ..Reach::default() }) }
    }

    /// Whether there is budget left for this much more.
    pub fn afford(&self, work: usize) -> bool {
        self.spent.set(self.spent.get().saturating_add(work));
        self.spent.get() <= ROUTING_BUDGET
    }

    fn route(&self, probe: &Probe) -> Reach {
        if !self.afford(1) {
            return Reach::default();
        }
        let mut headers = (*probe.headers).clone();
        headers.remove("x-delay");
        let properties = Properties { headers, ..Properties::default() };
        let content = Content::new(probe.exchange.clone(), probe.routing_key.clone(), properties, Name::default());
        let route = self.topology.route(&probe.exchange, &content, false, |queue| self.places.contains_key(queue));
        let passed = [&probe.exchange].into_iter().chain(route.between_exchanges.iter().map(|hop| &hop.to));
        let by_headers = passed.filter_map(|name| self.topology.exchange(name));
        let by_headers = by_headers.filter(|exchange| exchange.routes_as == Some(ExchangeType::Headers));
        let header_bindings: usize = by_headers.map(|exchange| exchange.bindings().count()).sum();
        self.afford(header_bindings + 4 * (route.between_exchanges.len() + route.to_queues.len()));
        Reach {
            queues: route.to_queues.iter().filter_map(|hop| self.places.get(&hop.to).copied()).collect(),
            unknown: route.not_simulated.is_some(),
            by_headers: header_bindings > 0,
        }
    }

    fn arrive(&mut self, queue: usize, probe: &Probe, source: Option<usize>) -> Option<usize> {
        let same = |old: &Probe| {
            (&old.routing_key, &old.key, old.expiration) == (&probe.routing_key, &probe.key, probe.expiration)
        };
        let known = &mut self.queues[queue].arrivals;
        let arrival = match known.iter().find(|&&old| same(&self.arrivals[old].probe)) {
            Some(&old) => old,
            None if known.len() >= MOST_ARRIVALS => return None,
            None => {
                known.push(self.arrivals.len());
                self.arrivals.push(Arrival {
                    queue,
                    probe: probe.clone(),
                    sources: Vec::new(),
                    letter: None,
                    next: Vec::new(),
                });
                self.arrivals.len() - 1
            }
        };
        source.into_iter().for_each(|source| remember(&mut self.arrivals[arrival].sources, source));
        Some(arrival)
    }

    /// Carries each new arrival on, as a dead letter and as its consumers republish it.
    fn follow(&mut self) {
        while let Some(Arrival { queue: from, probe, .. }) = self.arrivals.get(self.followed) {
            let (from, probe) = (*from, probe.clone());
            let Settings { dead_letter_exchange, dead_letter_key, .. } = &self.queues[from].settings;
            if let Some(exchange) = dead_letter_exchange {
                let letter = probe.redirected(exchange, dead_letter_key.as_deref());
                let reach = self.reach(&letter);
                for &queue in &reach.queues {
                    remember(&mut self.queues[queue].dead_letters_from, from);
                    let next = self.arrive(queue, &letter, Some(from));
                    self.arrivals[self.followed].next.extend(next);
                }
                self.arrivals[self.followed].letter = Some((letter, reach));
            }
            for consumer in self.queues[from].consumers.clone() {
                for target in consumer.targets() {
                    if !self.afford(1) {
                        break;
                    }
                    let is_last_resort = super::roles::last_resorts(consumer).any(|last| std::ptr::eq(last, target));
                    let again = probe.republished(target);
                    for &queue in &self.reach(&again).queues {
                        remember(&mut self.queues[queue].republished_from, (from, is_last_resort));
                        self.arrive(queue, &again, Some(from));
                    }
                }
            }
            self.followed += 1;
        }
    }

    /// Where no producer is drawn, whatever a binding asks for is taken to be published. Exchanges that are
    /// fed from inside the topology come last, so that they are judged by the keys that really reach them.
    fn guess_publishers(&mut self) {
        let mut fed = NameMap::default();
        let dead_letter_exchanges = self.queues.iter().filter_map(|queue| queue.settings.dead_letter_exchange.clone());
        let between =
            || self.scenario.bindings.iter().filter(|binding| binding.destination_type == DestinationType::Exchange);
        for exchange in dead_letter_exchanges.chain(between().map(|binding| Name::from(&binding.destination))) {
            fed.insert(exchange, ());
        }
        let is_entrance = |binding: &Binding| !fed.contains_key(&Name::from(&binding.source));
        let unreached: Vec<bool> = self.queues.iter().map(|queue| queue.arrivals.is_empty()).collect();
        for binding in between().filter(|binding| is_entrance(binding)).collect::<Vec<_>>() {
            for probe in self.probes_for(binding) {
                let inside = Probe { exchange: (&binding.destination).into(), ..probe.clone() };
                let reach = self.reach(&inside);
                reach
                    .queues
                    .iter()
                    .filter(|&&queue| unreached[queue])
                    .for_each(|&queue| _ = self.arrive(queue, &probe, None));
            }
        }
        (0..self.queues.len()).filter(|&queue| unreached[queue]).for_each(|queue| self.guess_for(queue, &is_entrance));
        self.follow();
        // Work queues before wait queues before the ends of chains: each may be fed by those before it.
        for stage in 0..4 {
            for queue in 0..self.queues.len() {
                let QueueFacts { settings, bindings, arrivals, name, .. } = &self.queues[queue];
                let own_stage = match (&settings.dead_letter_exchange, settings.message_ttl) {
                    (None, _) => 3,
                    (_, None) => 0,
                    _ => 1 + usize::from(super::roles::sounds_like_waiting(name) || bindings.is_empty()),
                };
                if own_stage == stage && arrivals.is_empty() {
                    match bindings.is_empty() {
                        true => _ = self.arrive(queue, &Probe::new("", name, Key::QueueName), None),
                        false => self.guess_for(queue, &|_| true),
                    }
                    self.follow();
                }
            }
        }
    }

    fn guess_for(&mut self, queue: usize, counts: &dyn Fn(&Binding) -> bool) {
        let bindings = self.queues[queue].bindings.iter().filter(|binding| counts(binding)).take(MOST_ARRIVALS);
        let probes: Vec<_> = bindings.flat_map(|binding| self.probes_for(binding)).collect();
        probes.iter().for_each(|probe| _ = self.arrive(queue, probe, None));
    }

    /// Publishes that a binding matches. For a pattern: one made up, then those that its neighbours ask for.
    pub fn probes_for(&self, binding: &Binding) -> Vec<Probe> {
        let Binding { source, routing_key, .. } = binding;
        match self.routes_as(source) {
            Some(ExchangeType::Topic) if has_wildcard(routing_key) => {
                let keys = [sample_key(routing_key)].into_iter().chain(self.keys_matching(routing_key, source).take(3));
                keys.map(|key| Probe::new(source, &key, Key::Matching(routing_key.into()))).collect()
            }
            Some(ExchangeType::Direct | ExchangeType::Topic) => vec![Probe::new(source, routing_key, Key::Exact)],
            Some(ExchangeType::Headers) => {
                let mut headers = binding.arguments.clone();
                headers.remove("x-match");
                vec![Probe { headers: Rc::new(headers), ..Probe::new(source, ANY_WORD, Key::Any) }]
            }
            Some(ExchangeType::Fanout) | None => vec![Probe::new(source, ANY_WORD, Key::Any)],
        }
    }

    /// Keys that an exchange's bindings ask for and that the pattern matches too.
    pub fn keys_matching(&self, pattern: &str, exchange: &str) -> impl Iterator<Item = String> {
        const MOST_TRIED: usize = 32;
        let bindings = self.topology.exchange(&exchange.into()).into_iter().flat_map(broker::Exchange::bindings);
        let keys = bindings.take(MOST_TRIED).map(|binding| sample_key(&binding.routing_key));
        let none = Table::new();
        keys.filter(move |key| Verdict::of(ExchangeType::Topic, pattern, &none, key, &none).matches())
    }
}

/// Keeps a list short, and free of repeats.
fn remember<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_ARRIVALS && !list.contains(&item) {
        list.push(item);
    }
}

pub fn has_wildcard(key: &str) -> bool {
    key.split('.').any(|word| word == "*" || word == "#")
}

/// A key that a topic pattern matches.
pub fn sample_key(pattern: &str) -> String {
    let words: Vec<_> = pattern.split('.').map(|word| if has_wildcard(word) { ANY_WORD } else { word }).collect();
    words.join(".")
}
