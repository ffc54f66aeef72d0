// embed.html: one diagram that fills an iframe. The query holds its attributes, and the fragment is
// that of a shared link.

import "../embed.js";
import { configure } from "./settings.js";

const query = new URLSearchParams(location.search);
const diagram = document.createElement("hop-scope");
configure(diagram, [["lang", navigator.language], ...query]);
const source = query.get("src");
if (source) diagram.setAttribute("src", source);

function followFragment() {
  if (location.hash) diagram.setAttribute("yaml", location.hash);
}
followFragment();
addEventListener("hashchange", followFragment);

document.documentElement.lang = diagram.lang;
const theme = query.get("theme");
if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;
document.body.style.margin = "0";
Object.assign(diagram.style, { height: "100vh", margin: "0" });
document.body.append(diagram);
