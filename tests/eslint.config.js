// The paths are from the repository's root, where scripts/lint.sh runs it.
"use strict";
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["tests/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // tsc checks these files' names, and knows those of the browser and of Emscripten.
  { files: ["client/**", "proto/**"], rules: { "no-undef": "off" } },
];
