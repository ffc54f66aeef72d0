//! Runs natively and in a browser, against the same digests: that is what lets a link show one run
//! everywhere. A change to the model that alters them also alters what old links show.

use hopscope::scenario::link::{self, Moment};
use hopscope::scenario::{Ms, load};
use hopscope::sim::Run;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

const CHANCE: &str = include_str!("chance.yaml");
/// Its clock passes what 32 bits can count.
const YEARS: &str = "
queues: [{name: slow, arguments: {x-message-ttl: 8640000000}}]
producers: [{name: monthly, routing_key: slow, every: 30d, random: true, count: 50}]";

fn digest_at(text: &str, time: &str) -> String {
    let mut run = Run::new(load(text).unwrap());
    run.run_until(time.parse::<Ms>().unwrap().0);
    run.report().digest
}

#[test]
fn digests_are_the_same_on_every_platform() {
    let retries = include_str!("../../benches/retry.yaml");
    let digests = [digest_at(CHANCE, "30s"), digest_at(retries, "20s"), digest_at(YEARS, "3000d")];
    assert_eq!(digests, ["7d720a8b42030449", "2f69ff2024a3d941", "579d6594a40fe757"]);
}

#[test]
fn a_link_opened_later_in_the_run_seeks_back_to_the_same_digest() {
    let fragment = link::encode(&load(CHANCE).unwrap(), Moment { time: Ms(13_000), events: 0 }).unwrap();
    let (scenario, moment) = link::decode(&fragment).unwrap();
    let mut run = Run::new(scenario);
    run.run_until(90_000);
    run.seek(moment.time.0);
    assert_eq!(run.report().digest, digest_at(CHANCE, "13s"));
}
