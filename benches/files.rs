//! How import, loading and advice grow with the size of a topology: `cargo bench --bench files`.

use std::hint::black_box;
use std::time::Instant;

use hopscope::advice::{checklist, findings};
use hopscope::scenario::{import, limits, load, to_yaml};
use serde_json::json;

/// Services of four queues each (work, wait, dead letters, audit) on one topic exchange, under two policies.
fn definitions(queues: usize) -> String {
    let (mut all, mut bindings) = (Vec::new(), Vec::new());
    for service in 0..queues / 4 {
        let name = |role: &str| format!("service{service}.{role}");
        let to =
            |exchange: &str, role| json!({"x-dead-letter-exchange": exchange, "x-dead-letter-routing-key": name(role)});
        let mut wait = to("events", "again");
        wait["x-message-ttl"] = 5000.into();
        let quorum = json!({"x-queue-type": "quorum"});
        for (role, arguments) in [("work", to("", "wait")), ("wait", wait), ("dlq", json!({})), ("audit", quorum)] {
            all.push(json!({"name": name(role), "vhost": "/", "durable": true, "arguments": arguments}));
        }
        for (role, key) in [("work", "order.*"), ("work", "again"), ("audit", "order.#"), ("dlq", "dead")] {
            bindings
                .push(json!({"source": "events", "vhost": "/", "destination": name(role), "routing_key": name(key)}));
        }
    }
    let policy = |name: &str, priority: u8| json!({"name": name, "pattern": format!("{name}$"), "priority": priority, "definition": {"max-length": 9}});
    let (exchanges, policies) = ([json!({"name": "events", "type": "topic"})], [policy("dlq", 0), policy("audit", 1)]);
    json!({"exchanges": exchanges, "queues": all, "bindings": bindings, "policies": policies}).to_string()
}

/// The least of a few runs, in milliseconds.
fn time<T>(work: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..5).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    println!("queues  import ms  advice ms  save ms  load ms");
    for queues in [200, 2_000, limits::NODES - 4] {
        let text = definitions(queues);
        let imported = || import::definitions(&text).expect("sound definitions");
        let scenario = imported().choose(None).expect("one vhost").scenario.clone();
        let yaml = to_yaml(&scenario);
        let (import, advice) = (time(imported), time(|| (findings(&scenario), checklist(&scenario))));
        let (save, load) = (time(|| to_yaml(&scenario)), time(|| load(&yaml)));
        println!("{queues:6}  {import:9.1}  {advice:9.1}  {save:7.1}  {load:7.1}");
    }
}
