// Takes out of Pyodide's script what it does at each start for the sake of compiled packages and
// WebGL. The site has neither. A symbol that is asked for later is still found, on demand.
const IDENTIFIER = /[\w$]+/g;
const BINDING = /(?<=[;{])([\w$]+)=Module\["\1"\]=wasmExports\["[\w$]+"\](?:\.value>>>0)?;/g;
// Once in its declaration, and twice in its binding.
const USES_OF_UNUSED = 3;

function replaceOnce(script, old, fresh) {
  const parts = script.split(old);
  if (parts.length !== 2) throw new Error(`This Pyodide does not have exactly one \`${old}\``);
  return parts.join(fresh);
}

// Each of some 8,000 C symbols is bound to a variable, and few of those are ever read.
function withoutUnusedBindings(script, loader) {
  const uses = new Map();
  for (const [name] of (script + loader).matchAll(IDENTIFIER)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const unused = new Set();
  const bound = script.replace(BINDING, (binding, name) => {
    if (uses.get(name) > USES_OF_UNUSED) return binding;
    unused.add(name);
    return "";
  });
  return bound.replace(/,([\w$]+)(?=,)/g, (declaration, name) => (unused.has(name) ? "" : declaration));
}

// `script` is pyodide.asm.mjs, and `loader` is pyodide.mjs.
export function slim(script, loader) {
  const unlinked = replaceOnce(script, "updateGOT(origExports);", "");
  const each = "of Object.entries(GOT)){";
  // Each function of WebGL would be wrapped in a WebAssembly module of its own.
  const blind = replaceOnce(unlinked, each, `${each}if(symName.startsWith("emscripten_gl"))continue;`);
  return withoutUnusedBindings(blind, loader);
}
