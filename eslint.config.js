import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist", "test-results", "tests/browser/scratch*", "tests/export", "tests/fixtures"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { ignores: ["www/**"], languageOptions: { globals: globals.node } },
];
