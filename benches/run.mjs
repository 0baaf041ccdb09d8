// Measures the figures of docs/figures.md. `cargo xtask bench` builds the binary and runs this.

import * as commands from "./commands.mjs";
import * as editor from "./editor.mjs";
import * as page from "./page.mjs";
import * as preview from "./preview.mjs";

const benchmarks = { ...commands, ...preview, ...editor, ...page };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
for (const name of chosen) {
  if (!benchmarks[name]) throw new Error(`${name} is not one of ${Object.keys(benchmarks)}`);
  console.log(`${name}: ${[await benchmarks[name]()].flat().join("\n  ")}`);
}
