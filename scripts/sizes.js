// What each of the three builds makes a browser download, in kB. It fails when one has grown past
// its ceiling: the target and 1% for differences between compilers or, for the app, which misses its
// target, a little over today's size.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { DIST, TARGET } from "./built.js";

/**
 * @param {string} folder
 * @param {RegExp} wanted
 */
function filesIn(folder, wanted) {
  return readdirSync(folder).flatMap((name) => (wanted.test(name) ? [readFileSync(join(folder, name))] : []));
}

const BUILDS = [
  { name: "app", target: 600, ceiling: 1100, files: filesIn(DIST, /^(index\.html|offline\.js|(hopscope|icon)-.*\.(js|wasm|svg))$/) },
  { name: "embed", target: 400, ceiling: 405, files: [...filesIn(DIST, /^embed\.js$/), ...filesIn(join(DIST, "embed"), /^(?!iframe)/)] },
  { name: "engine", target: 300, ceiling: 304, files: [...filesIn("www/npm", /^index\.js$/), ...filesIn(join(TARGET, "engine"), /\.(js|wasm)$/)] },
];

const rows = BUILDS.map(({ name, target, ceiling, files }) => {
  const total = (/** @type {(file: Buffer) => Buffer} */ pack) =>
    Math.ceil(files.reduce((sum, file) => sum + pack(file).length, 0) / 1000);
  const gzip = total((file) => gzipSync(file, { level: 9 }));
  return { name, gzip, brotli: total(brotliCompressSync), target, "target met": gzip <= target, ceiling };
});
console.table(rows);

for (const { name, gzip, ceiling } of rows.filter(({ gzip, ceiling }) => gzip > ceiling)) {
  console.error(`The ${name} has grown to ${gzip} kB gzipped, past its ceiling of ${ceiling} kB.`);
  process.exitCode = 1;
}
