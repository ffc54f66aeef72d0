// Where `./hopscope` leaves what it builds.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const DIST = resolve(process.env.HOPSCOPE_DIST ?? "dist");
export const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");

/**
 * The headless engine's class, straight from the build.
 * @returns {Promise<typeof import("../www/npm/engine/hopscope.js").Simulation>}
 */
export async function builtEngine() {
  const glue = readFileSync(join(TARGET, "engine/hopscope.js"));
  const engine = await import(`data:text/javascript;base64,${glue.toString("base64")}`);
  engine.initSync({ module: readFileSync(join(TARGET, "engine/hopscope_bg.wasm")) });
  return engine.Simulation;
}
