// Runs in wasm the random scenarios that the native simulation test kept, and compares the reports.

import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { builtEngine } from "./built.js";

const Simulation = await builtEngine();
const simulation = new Simulation(false);
let [line, equal, different, refused] = [0, 0, 0, 0];

for await (const text of createInterface(createReadStream(process.argv[2]))) {
  const { scenario, report } = JSON.parse(text);
  line += 1;
  try {
    simulation.load(scenario);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    if (++refused <= 5) console.log(`line ${line} is refused: ${error}`);
    continue;
  }
  if (isDeepStrictEqual(simulation.runUntil(report.time_ms), report)) equal += 1;
  else if (++different <= 5) console.log(`line ${line} differs:`, report, simulation.report());
}

console.log(`${equal} runs are the same in wasm and ${different} are not; ${refused} scenarios did not pass validation`);
// The generator makes some designs that a file may not hold, but a comparison of few would prove little.
process.exitCode = different === 0 && equal > refused ? 0 : 1;
