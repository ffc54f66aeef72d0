// Pages of someone else's site, for testing what is embedded in them.

import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { TARGET } from "../../../scripts/built.js";
import { OTHER_PORT, SITE } from "./address.js";
import { test as base } from "./index.js";

export const SCRIPT = `<script type="module" src="${SITE}embed.js"></script>`;

export const inline = (yaml, attributes = "", inside = "") =>
  `<hop-scope ${attributes}>${inside}<script type="text/yaml">\n${yaml}</script></hop-scope>`;

export const html = (body, head = SCRIPT) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
  `<title>Docs</title><link rel="icon" href="data:,">${head}<body><main>${body}</main></body></html>`;

const TYPES = { html: "text/html", svg: "image/svg+xml", css: "text/css", js: "text/javascript" };

export const test = base.extend({
  /** `await host({"index.html": text}, headers)` serves files from another origin, and gives their address. */
  host: async ({ context }, use) => {
    let [files, headers] = [{}, {}];
    const server = createServer((request, response) => {
      // A browser asks for this by itself when a picture is the whole page.
      if (request.url === "/favicon.ico") return void response.writeHead(204).end();
      const name = request.url.split("?")[0].replace("/docs/", "") || "index.html";
      const type = TYPES[name.split(".").pop()] ?? "text/plain";
      response.writeHead(name in files ? 200 : 404, { "Content-Type": `${type}; charset=utf-8`, ...headers });
      response.end(files[name]);
    });
    await new Promise((listening) => server.listen(OTHER_PORT, "127.0.0.1", listening));
    await use((...given) => {
      [files, headers] = given;
      return `http://127.0.0.1:${OTHER_PORT}/docs/`;
    });
    await Promise.all(context.pages().map((page) => page.goto("about:blank")));
    server.closeAllConnections();
    await new Promise((closed) => server.close(closed));
  },
});

/** Waits until this many diagrams are ready. */
export function ready(page, count = 1) {
  const enough = (count) => [...document.querySelectorAll("hop-scope")].filter((one) => one.ready).length >= count;
  return page.waitForFunction(enough, count);
}

/** What the native command prints. */
export function native(args, input) {
  return execFileSync(join(TARGET, "debug/hopscope"), args, { input, encoding: "utf8", maxBuffer: 1 << 26 });
}

/** Runs `visit` with the address of a folder, served as a site of its own under /docs/. */
export async function serving(folder, visit) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    request.url = request.url.replace(/^\/docs\//, "/");
    files(request, response);
  });
  await new Promise((listening) => server.listen(OTHER_PORT, "127.0.0.1", listening));
  const stop = () => {
    server.closeAllConnections();
    return new Promise((closed) => server.close(closed));
  };
  await visit(`http://127.0.0.1:${OTHER_PORT}/docs/`, stop).finally(stop);
}
