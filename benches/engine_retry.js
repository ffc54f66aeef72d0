// Prints the CPU time and the report of the retry workload in the headless engine, for simpy_retry.py.

import { readFileSync } from "node:fs";
import { builtEngine } from "../scripts/built.js";

const simulation = new (await builtEngine())(false);
const scenario = readFileSync(new URL("retry.yaml", import.meta.url), "utf8");

// The first run has V8 optimise the code.
simulation.load(scenario);
simulation.runToEnd();

simulation.load(scenario);
const before = process.cpuUsage();
const report = simulation.runToEnd();
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ seconds: (user + system) / 1e6, report }));
