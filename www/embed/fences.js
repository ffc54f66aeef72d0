// Turns code blocks marked `hopscope` into diagrams, as Markdown tools write them.

import { configure, OPTIONS } from "./settings.js";

const BLOCKS = "pre > code:is(.language-hopscope, .hopscope), pre:is(.language-hopscope, .hopscope)";

/**
 * A comment such as `# hop-scope: autoplay start=5s` gives attributes. Every Markdown tool keeps a
 * comment, whereas few keep the rest of a fence's first line.
 * @param {string} text
 */
export function attributesIn(text) {
  const comment = /^\s*#\s*hop-scope:(.*)$/m.exec(text)?.[1] ?? "";
  const words = [...comment.matchAll(/([\w-]+)(?:=(?:"([^"]*)"|(\S+)))?/g)];
  return words.map(([, name, quoted, bare]) => [name, quoted ?? bare ?? ""]).filter(([name]) => OPTIONS.includes(name));
}

function convert() {
  for (const found of document.querySelectorAll(BLOCKS)) {
    const block = found.closest("pre");
    if (!block?.isConnected) continue;
    const text = (block.querySelector("code") ?? block).textContent ?? "";
    const diagram = document.createElement("hop-scope");
    configure(diagram, attributesIn(text));
    diagram.setAttribute("yaml", text);
    block.replaceWith(diagram);
  }
}

/** Those that are there now, and those that a single-page site adds later. */
export function convertFences() {
  convert();
  new MutationObserver(convert).observe(document.documentElement, { childList: true, subtree: true });
}
