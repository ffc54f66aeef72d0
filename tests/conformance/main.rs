//! The model against what a real RabbitMQ did.
#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::path::Path;

use serde_json::Value;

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
    assert!(cases.len() >= 191);
    let differences: Vec<_> = cases.iter().filter_map(first_difference).collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}
