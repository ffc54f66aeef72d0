// The headless engine, for Node, whose fetch does not read files.

import { readFileSync } from "node:fs";
import { load as loadWith } from "./index.js";

const wasm = readFileSync(new URL("./engine/hopscope_bg.wasm", import.meta.url));

/** @type {typeof loadWith} */
export function load(scenario, options) {
  return loadWith(scenario, { wasm, ...options });
}
