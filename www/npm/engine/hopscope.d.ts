// What the engine's wasm file exports (src/js). The build writes hopscope.js.

import type { Engine, Options } from "../index.js";

export const Simulation: new (history: boolean) => Engine;
export default function instantiate(options: { module_or_path: Options["wasm"] }): Promise<unknown>;
