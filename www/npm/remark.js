// A remark plugin for MDX sites such as Docusaurus, where React owns the page and a code block must
// not be replaced behind its back: it writes <hop-scope> in the first place.

import { attributesIn } from "./embed/fences.js";

/** @import { MarkdownNode } from "./remark.js" */

/** @type {typeof import("./remark.js").default} */
export default function remarkHopscope(defaults = {}) {
  /** @type {(node: MarkdownNode) => void} */
  const convert = (node) => {
    node.children?.forEach(convert);
    if (node.type !== "code" || node.lang !== "hopscope") return;
    const yaml = node.value ?? "";
    const given = { ...defaults, ...Object.fromEntries(attributesIn(yaml)), yaml };
    const attributes = Object.entries(given).map(([name, value]) => ({ type: "mdxJsxAttribute", name, value }));
    Object.assign(node, { type: "mdxJsxFlowElement", name: "hop-scope", attributes, children: [], value: undefined });
  };
  return convert;
}
