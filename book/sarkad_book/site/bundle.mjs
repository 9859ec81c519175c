// Bundles Jupyter's widget front end. Usage: node bundle.mjs NODE_MODULES WORK_FOLDER
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, work] = process.argv.slice(2);
const esbuild = createRequire(join(modules, "-"))("esbuild");
const { metafile } = await esbuild.build({
  stdin: { contents: readFileSync(new URL("jupyter.js", import.meta.url)), resolveDir: modules },
  absWorkingDir: work,
  outfile: join(work, "out", "jupyter.js"),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["safari16.4", "chrome112", "firefox121"],
  define: { global: "globalThis" },
  legalComments: "none",
  metafile: true,
  logLevel: "error",
});
writeFileSync(join(work, "inputs.json"), JSON.stringify(metafile));
