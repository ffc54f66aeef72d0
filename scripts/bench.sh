# shellcheck shell=bash
# The parts of `./hopscope bench`.

command_bench() { run_parts bench "native simpy browser sizes" "$@"; }

bench_native() {
    need_rust
    cargo bench --locked
}

bench_simpy() {
    need_python
    need_node
    need_trunk
    cargo build --locked --release
    build_library engine
    "$CACHE/python/bin/python" benches/simpy_retry.py
}

bench_browser() {
    need_chromium
    need_node
    command_build
    HOPSCOPE_SUITE=bench npx playwright test
}

bench_sizes() {
    need_node
    command_build
    build_library engine
    node scripts/sizes.js
}
