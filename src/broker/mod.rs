//! RabbitMQ 4.2 as a state machine.

mod properties;

pub use properties::{Properties, Table};
