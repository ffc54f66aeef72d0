// The module that a page names to get <hop-scope>. It stands beside the playground, which is where
// its diagrams' links lead.

import { define } from "./embed/element.js";

define(import.meta.url.replace(/[^/?#]*([?#].*)?$/, ""));
