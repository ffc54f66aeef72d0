//! The file that `rabbitmqctl import_definitions` and the management page load.

use serde_json::{Value, json};

use crate::broker::Set;
use crate::scenario::vocabulary::is_built_in;
use crate::scenario::{Binding, DestinationType, Exchange, Policy, Queue, Scenario};

/// Exclusive queues are left out with their bindings, as the broker leaves them out of its own
/// exports: only a connection can make one.
pub fn write(scenario: &Scenario) -> String {
    let mut exclusive = Set::default();
    exclusive.extend(scenario.queues.iter().filter(|queue| queue.exclusive).map(|queue| &queue.name));
    let lasts = |binding: &&Binding| {
        binding.destination_type == DestinationType::Exchange || !exclusive.contains(&binding.destination)
    };
    let vhost = &scenario.vhost;
    let definitions = json!({
        "vhosts": [{"name": vhost}],
        "exchanges": list(vhost, scenario.exchanges.iter().filter(|exchange| !is_built_in(&exchange.name)).map(exchange)),
        "queues": list(vhost, scenario.queues.iter().filter(|queue| !queue.exclusive).map(queue)),
        "bindings": list(vhost, scenario.bindings.iter().filter(lasts).map(binding)),
        "policies": list(vhost, scenario.policies.iter().filter_map(without_mirroring).map(policy)),
        "parameters": list(vhost, scenario.operator_policies.iter().filter_map(without_mirroring).map(operator_policy)),
    });
    format!("{definitions:#}\n")
}

fn list(vhost: &str, entries: impl Iterator<Item = Value>) -> Value {
    let in_vhost = |mut entry: Value| {
        entry["vhost"] = vhost.into();
        entry
    };
    entries.map(in_vhost).collect()
}

fn exchange(Exchange { name, kind, durable, auto_delete, internal, arguments }: &Exchange) -> Value {
    json!({
        "name": name,
        "type": kind,
        "durable": durable,
        "auto_delete": auto_delete,
        "internal": internal,
        "arguments": arguments,
    })
}

fn queue(Queue { name, durable, auto_delete, arguments, .. }: &Queue) -> Value {
    json!({"name": name, "durable": durable, "auto_delete": auto_delete, "arguments": arguments})
}

fn binding(Binding { source, destination, destination_type, routing_key, arguments }: &Binding) -> Value {
    json!({
        "source": source,
        "destination": destination,
        "destination_type": destination_type.word(),
        "routing_key": routing_key,
        "arguments": arguments,
    })
}

/// RabbitMQ 4 refuses a whole file over one `ha-` key, or over a policy that sets nothing.
fn without_mirroring(policy: &Policy) -> Option<Policy> {
    let mut kept = policy.clone();
    kept.definition.retain(|key, _| !key.starts_with("ha-"));
    // Those keys kept it from quorum queues and streams.
    let is_for_queues =
        ["all", "queues"].contains(&&*kept.apply_to) && !kept.definition.contains_key("alternate-exchange");
    if is_for_queues && kept.definition.len() < policy.definition.len() {
        kept.apply_to = "classic_queues".into();
    }
    (!kept.definition.is_empty()).then_some(kept)
}

fn rules(Policy { pattern, apply_to, priority, definition, .. }: &Policy) -> Value {
    json!({"pattern": pattern, "apply-to": apply_to, "priority": priority, "definition": definition})
}

fn policy(policy: Policy) -> Value {
    let mut entry = rules(&policy);
    entry["name"] = policy.name.as_str().into();
    entry
}

fn operator_policy(policy: Policy) -> Value {
    json!({"component": "operator_policy", "name": policy.name, "value": rules(&policy)})
}
