import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { TARGET } from "../../scripts/built.js";
import { expect } from "../browser/harness/index.js";
import { native } from "../browser/harness/pages.js";
import { test, VERSION } from "./project.js";

test("the packaged crate installs, runs an example, and carries what `serve` builds from", ({ project }) => {
  test.setTimeout(900_000);
  const example = ["run", "backoff", "--json"];
  const expected = native(example);
  execFileSync("cargo", ["package", "--quiet", "--locked", "--allow-dirty", "--no-verify"]);
  project.run("tar", "xzf", join(TARGET, `package/hopscope-${VERSION}.crate`));
  const source = project.path(`hopscope-${VERSION}`);
  // Unoptimised and beside the checkout's own build, so that only this crate is compiled anew.
  project.run("cargo", "install", "--locked", "--debug", "--path", source, "--root", "installed", "--target-dir", TARGET);
  expect(project.run(project.path("installed/bin/hopscope"), ...example)).toBe(expected);
  const needed = ["index.html", "Trunk.toml", "scripts/site/release.toml", "www/embed.js", "www/scenario.schema.json"];
  project.run("ls", ...needed.map((file) => join(source, file)));
  expect(project.run("bash", join(source, "hopscope"), "help")).toContain("serve");
});
