// Checks every script but those of exempt.txt, which are older than this check. Add none to it.
import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const exempt = readFileSync(new URL("exempt.txt", import.meta.url), "utf8").trim().split(/\r?\n/);

export default [
  { ignores: [".venv/", "site/", ...exempt] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
];
