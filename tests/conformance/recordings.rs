//! The model against what a real RabbitMQ did.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

fn recordings() -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let texts =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl")).map(fs::read_to_string);
    texts
        .flat_map(|text| text.unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<_>>())
        .collect()
}

fn first_difference(recorded: &Value) -> Option<String> {
    let mut blank = recorded.clone();
    for step in blank["steps"].as_array_mut().unwrap() {
        step.as_object_mut().unwrap().remove("saw");
    }
    let modelled = hopscope::broker::replay(blank).unwrap();
    let steps = recorded["steps"].as_array().unwrap().iter().zip(modelled["steps"].as_array().unwrap());
    let (index, (real, model)) = steps.enumerate().find(|(_, (real, model))| real != model)?;
    Some(format!("{} steps[{index}]\n  real:  {real}\n  model: {}", recorded["name"], model["saw"]))
}

#[test]
fn the_model_agrees_with_every_recording() {
    let cases = recordings();
    assert!(cases.len() >= 300);
    let differences: Vec<_> = cases.iter().filter_map(first_difference).collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}

fn replay_error(steps: Value) -> String {
    hopscope::broker::replay(json!({"steps": steps})).unwrap_err().to_string()
}

#[test]
fn a_name_that_amqp_cannot_carry_is_refused_with_its_place() {
    let declare = |name: &str| json!({"op": "queue.declare", "ch": 1, "queue": name});
    let error = replay_error(json!([declare(&"q".repeat(255)), declare(&"한".repeat(86))]));
    assert_eq!(error, "steps[1]: `queue` has a name of 258 bytes, and AMQP carries 255");
    let properties = json!({"headers": {"h".repeat(256): 1}});
    let publish = json!({"op": "basic.publish", "ch": 1, "exchange": "", "routing_key": "", "body": "", "properties": properties});
    assert!(replay_error(json!([publish])).starts_with("steps[0]: `headers`"));
}

#[test]
fn dead_letters_that_multiply_end_in_an_error() {
    let mut steps = Vec::new();
    for queue in 0..14 {
        let (queue, arguments) =
            (queue.to_string(), json!({"x-max-length": 0, "x-dead-letter-exchange": "amq.fanout"}));
        steps.push(json!({"op": "queue.declare", "ch": 1, "queue": queue, "arguments": arguments}));
        steps.push(json!({"op": "queue.bind", "ch": 1, "queue": queue, "exchange": "amq.fanout"}));
    }
    steps.push(json!({"op": "basic.publish", "ch": 1, "exchange": "", "routing_key": "0", "body": ""}));
    assert!(replay_error(steps.into()).starts_with("steps[28]: more than"));
}
