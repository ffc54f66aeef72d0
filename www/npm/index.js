// The headless engine, for browsers and bundlers.

import instantiate, { Simulation } from "./engine/hopscope.js";

/** @type {Promise<unknown> | undefined} */
let instance;

/** @type {typeof import("./index.js").load} */
export async function load(scenario, { history = true, wasm } = {}) {
  instance ??= instantiate({ module_or_path: wasm }).catch((error) => {
    instance = undefined;
    throw error;
  });
  await instance;
  const simulation = new Simulation(history);
  try {
    simulation.load(scenario);
  } catch (error) {
    simulation.free();
    throw error;
  }
  return simulation;
}
