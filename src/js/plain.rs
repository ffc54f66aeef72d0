//! Results as plain JavaScript objects. Their fields are promised, so they are kept apart from the
//! simulation's own types.

use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::JsValue;

use crate::broker::{Happening, Settlement, Table};
use crate::scenario::NodeId;
use crate::sim::{Event, Fate, What, narrate};
use crate::words::Language;

/// For objects whose keys are users' names: assigning a key such as `__proto__` would lose it.
pub fn from_json(json: &str) -> JsValue {
    js_sys::JSON::parse(json).unwrap_or_else(|_| unreachable!("serde_json writes JSON"))
}

#[derive(Serialize)]
pub struct PlainEvent<'a> {
    index: u64,
    time_ms: u64,
    #[serde(rename = "type")]
    kind: &'static str,
    hop: bool,
    text: String,
    node: Option<String>,
    from: Option<String>,
    lost_by: Option<&'static str>,
    message: Option<PlainMessage<'a>>,
}

#[derive(Serialize)]
struct PlainMessage<'a> {
    id: u32,
    exchange: &'a str,
    routing_key: &'a str,
    body: &'a str,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    headers: JsValue,
}

impl<'a> PlainEvent<'a> {
    pub fn new(index: u64, event: &'a Event, language: Language) -> Self {
        let table = |table: Table| from_json(&Value::Object(table).to_string());
        Self {
            index,
            time_ms: event.at,
            kind: kind_of(event),
            hop: event.is_hop(),
            text: narrate(event).say(language),
            node: event.place().as_ref().map(NodeId::to_string),
            from: event.travel().map(|(from, _)| from.to_string()),
            lost_by: if let Some(Fate::Lost(cause)) = event.fate() { Some(cause.word()) } else { None },
            message: event.message.as_ref().map(|message| PlainMessage {
                id: message.id,
                exchange: &message.content.exchange,
                routing_key: &message.content.routing_key,
                body: &message.content.body,
                headers: table(message.content.headers(Value::from)),
            }),
        }
    }
}

impl From<PlainEvent<'_>> for JsValue {
    fn from(event: PlainEvent) -> Self {
        event.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(Self::NULL)
    }
}

fn kind_of(event: &Event) -> &'static str {
    match &event.what {
        _ if event.fate() == Some(Fate::Refused) => "refused",
        What::ProducerLost { .. } | What::ConsumerLost { .. } => "lost",
        What::Processed { .. } => "processed",
        What::Published { .. } => "published",
        What::Withheld { .. } => "withheld",
        What::Failed { .. } => "failed",
        What::Duplicate { .. } => "duplicate",
        What::Republished { .. } => "republished",
        What::Status { .. } => "client_status",
        What::Acted(_) => "action",
        What::BrokerStarted => "broker_started",
        What::Alert { .. } => "alert",
        What::Broker(happening) => match happening {
            Happening::Copied { .. } => "copied",
            Happening::Forwarded { .. } => "forwarded",
            Happening::Delayed { .. } => "delayed",
            Happening::Uncommitted { .. } => "uncommitted",
            Happening::Enqueued { .. } => "enqueued",
            Happening::Delivered { .. } => "delivered",
            Happening::Settled { how: Settlement::Reject, .. } => "rejected",
            Happening::Settled { .. } => "requeued",
            Happening::DeadLettered { .. } => "dead_lettered",
            Happening::Kept { .. } => "kept",
            Happening::Dropped { .. } => "lost",
            Happening::Subscribed { .. } => "subscribed",
            Happening::Unsubscribed { .. } => "unsubscribed",
            Happening::Refused { .. } => "channel_error",
            Happening::QueueDeleted { .. } => "queue_deleted",
            Happening::QueueHealth { .. } => "queue_health",
        },
    }
}
