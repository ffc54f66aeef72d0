// Serves dist/ for the browser tests.

import { createServer } from "node:http";
import sirv from "sirv";
import { DIST } from "../../../scripts/built.js";
import { PATH, PORT } from "./address.js";

const files = sirv(DIST, { dev: true });

createServer((request, response) => {
  if (!request.url?.startsWith(PATH)) {
    response.writeHead(404).end();
    return;
  }
  request.url = request.url.slice(PATH.length - 1);
  response.setHeader("Access-Control-Allow-Origin", "*");
  files(request, response);
}).listen(PORT, "127.0.0.1");
