import type { Simulation } from "./index.js";

/** What `<hop-scope>` and `window.hopscope` add to a simulation. Their `load` also takes a link. */
export interface Playable {
  play(): void;
  pause(): void;
  /** A URL that opens this run, at this moment, in the playground. */
  link(): string;
}

/** Its methods work once it has fired `ready`. If it cannot start, it fires `error`, with a `message`. */
export interface HopScopeElement extends HTMLElement, Simulation, Playable {
  readonly ready: boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    "hop-scope": HopScopeElement;
  }
}
