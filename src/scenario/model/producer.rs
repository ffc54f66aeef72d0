use super::Ms;
use crate::broker::Properties;

record! {
    pub struct Producer {
        @always name: String,
        /// Left out, it is the default exchange.
        exchange: Option<String>,
        routing_key: String,
        /// Messages are persistent unless `delivery_mode` is 1.
        properties: Properties,
        body: String,
        /// Several kinds of message, sent in turn. What one leaves out comes from the producer.
        messages: Vec<MessageKind>,
        /// The time between messages. Left out, `count` messages go at once.
        every: Option<Ms>,
        /// Left out, there is no end; with no `every` either, it publishes only when told to.
        count: Option<u64>,
        /// When the first message goes.
        start: Ms,
        /// Gaps are random (Poisson), with `every` as their mean.
        random: bool,
        /// The share of messages, 0 to 1, that no consumer can process.
        poison_rate: f64,
        /// An unroutable message is returned, not dropped.
        mandatory: bool,
        /// The broker acks or nacks each publish.
        confirms: bool,
        /// Sends again whatever was nacked or left unconfirmed. Implies `confirms`.
        resend: bool,
        /// Keeps each message in its database until it is confirmed. Implies `resend`.
        outbox: bool,
        /// The one-way network delay to the broker.
        latency: Ms,
        /// The pause before it reconnects or resends.
        reconnect: Ms = Ms(1000),
        /// The node that it connects to first, counted from 1.
        node: u8 = 1,
    }
}

record! {
    pub struct MessageKind {
        exchange: Option<String>,
        routing_key: Option<String>,
        properties: Option<Properties>,
        body: Option<String>,
        /// No consumer can process it.
        poison: bool,
        /// How many of this kind go in each turn.
        weight: u32 = 1,
    }
}

/// One kind of message, with what it inherits from its producer filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outgoing<'a> {
    pub exchange: &'a str,
    pub routing_key: &'a str,
    pub properties: &'a Properties,
    pub body: &'a str,
    pub poison: bool,
    pub weight: u32,
}

impl Producer {
    /// What it sends: nothing, while it is not yet wired to anything.
    pub fn sends(&self) -> Vec<Outgoing<'_>> {
        if !self.messages.is_empty() {
            self.messages.iter().map(|kind| self.fill(kind)).collect()
        } else if self.exchange.is_some() || !self.routing_key.is_empty() {
            vec![self.own_kind()]
        } else {
            Vec::new()
        }
    }

    pub fn fill<'a>(&'a self, kind: &'a MessageKind) -> Outgoing<'a> {
        let own = self.own_kind();
        Outgoing {
            exchange: kind.exchange.as_deref().unwrap_or(own.exchange),
            routing_key: kind.routing_key.as_deref().unwrap_or(own.routing_key),
            properties: kind.properties.as_ref().unwrap_or(own.properties),
            body: kind.body.as_deref().unwrap_or(own.body),
            poison: kind.poison,
            weight: kind.weight,
        }
    }

    fn own_kind(&self) -> Outgoing<'_> {
        Outgoing {
            exchange: self.exchange.as_deref().unwrap_or_default(),
            routing_key: &self.routing_key,
            properties: &self.properties,
            body: &self.body,
            poison: false,
            weight: 1,
        }
    }

    pub fn resends(&self) -> bool {
        self.resend || self.outbox
    }

    pub fn uses_confirms(&self) -> bool {
        self.confirms || self.resends()
    }
}
