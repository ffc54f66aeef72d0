//! How the simulation scales with messages and queue depth, and how fast it seeks.

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use std::time::{Duration, Instant};

    use hopscope::scenario::{Scenario, load};
    use hopscope::sim::{NEVER, Progress, Run};

    #[global_allocator]
    static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

    fn retries(messages: u64) -> Scenario {
        let mut scenario = load(include_str!("retry.yaml")).expect("the workload is valid");
        scenario.producers[0].count = Some(messages);
        scenario
    }

    /// Fills a priority queue to this depth, then drains it.
    fn backlog(depth: u64) -> Scenario {
        let text = format!(
            "hopscope: 1
queues: [{{name: q, arguments: {{x-max-priority: 3}}}}]
producers: [{{name: p, routing_key: q, every: 1, count: {depth}, messages: [{{}}, {{properties: {{priority: 2}}}}]}}]
consumers: [{{name: c, queue: q, prefetch: 10, work: 1, start: {depth}}}]"
        );
        load(&text).expect("the workload is valid")
    }

    /// The best time of five, and the most memory in use.
    fn measure(scenario: &Scenario) -> (f64, f32) {
        MEMORY.reset_peak_usage();
        let once = |_| {
            let started = Instant::now();
            assert_eq!(Run::without_history(scenario.clone()).advance(NEVER, u64::MAX), Progress::Finished);
            started.elapsed().as_secs_f64()
        };
        ((0..5).map(once).fold(f64::MAX, f64::min), MEMORY.peak_usage_as_mb())
    }

    fn scaling(title: &str, size: u64, scenario: fn(u64) -> Scenario) {
        let ((time, memory), (more_time, more_memory)) = (measure(&scenario(size)), measure(&scenario(10 * size)));
        println!("{title}, {size} messages: {time:.3} s, {:.0} a second, {memory:.1} MB", size as f64 / time);
        println!("  ten times as many: {:.1} times the time, {more_memory:.1} MB", more_time / time);
    }

    fn seeking() {
        MEMORY.reset_peak_usage();
        let mut run = Run::new(retries(220_000));
        run.run_to_end();
        let (end, events) = (run.now(), run.position());
        let seek = |turn: u64| {
            let started = Instant::now();
            run.seek(turn * 104_729 % end);
            started.elapsed()
        };
        let slowest: Duration = (1..=100).map(seek).max().unwrap_or_default();
        println!("Seeking in {events} events: {slowest:.1?} at worst of 100, {:.0} MB", MEMORY.peak_usage_as_mb());
    }

    pub fn main() {
        scaling("Retry workload", 200_000, retries);
        scaling("Filling and draining a queue", 90_000, backlog);
        seeking();
    }
}

fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    native::main();
}
