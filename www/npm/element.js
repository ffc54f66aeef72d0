// Defines <hop-scope>. The package holds no playground, so a diagram links to one only if its
// `playground` attribute names it.

import { define } from "./embed/element.js";

define("");
