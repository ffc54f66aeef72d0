//! What lives in the broker, under the field names of `definitions.json`.

use crate::broker::Table;

record! {
    pub struct Exchange {
        @always name: String,
        /// `direct`, `fanout`, `topic`, `headers` or `x-delayed-message`. Other `x-` types are
        /// drawn but not simulated.
        @always kind as "type": String = "direct".into(),
        durable: bool = true,
        /// Deleted with its last binding.
        auto_delete: bool,
        /// Closed to publishers; only other exchanges and dead letters reach it.
        internal: bool,
        /// Such as `alternate-exchange` and `x-delayed-type`.
        arguments: Table,
    }
}

record! {
    pub struct Queue {
        @always name: String,
        /// Survives a restart of the broker.
        durable: bool = true,
        /// Deleted when its last consumer leaves.
        auto_delete: bool,
        /// Belongs to the connection of its first consumer, and goes with it.
        exclusive: bool,
        /// Such as `x-queue-type`, `x-message-ttl` and `x-dead-letter-exchange`.
        arguments: Table,
        /// Where a classic queue lives, or a quorum queue's first leader, counted from 1.
        node: u8 = 1,
    }
}

record! {
    pub struct Binding {
        @always source: String,
        @always destination: String,
        destination_type: DestinationType = DestinationType::Queue,
        routing_key: String,
        /// For a headers exchange: `x-match` and the headers to look for.
        arguments: Table,
    }
}

choice! {
    pub enum DestinationType {
        Queue = "queue",
        Exchange = "exchange",
    }
}

record! {
    pub struct Policy {
        @always name: String,
        /// A regular expression, found anywhere in a name.
        @always pattern: String,
        /// `all`, `exchanges`, `queues`, `classic_queues`, `quorum_queues` or `streams`.
        apply_to as "apply-to": String = "all".into(),
        /// Of the policies that match, only the highest applies.
        priority: i64,
        /// Such as `dead-letter-exchange` and `max-length`.
        definition: Table,
    }
}
