// An empty project outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DIST } from "../../scripts/built.js";
import { test as base } from "../browser/harness/index.js";

export const VERSION = /^version = "(.*)"/m.exec(readFileSync("Cargo.toml", "utf8"))[1];
export const TARBALL = join(DIST, `hopscope-${VERSION}.tgz`);

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  project: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "hopscope-"));
    await use({
      path: (...parts) => join(folder, ...parts),
      run: (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
      write(files) {
        for (const [name, text] of Object.entries(files)) {
          mkdirSync(dirname(join(folder, name)), { recursive: true });
          writeFileSync(join(folder, name), text);
        }
      },
    });
    rmSync(folder, { recursive: true });
  },
});
