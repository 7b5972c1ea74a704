// Runs a wasm32-wasi program, which may read the files beside it: node wasi.cjs PROGRAM [ARGUMENT...]
const { readFileSync } = require("node:fs");
const { dirname } = require("node:path");
const { WASI } = require("node:wasi");

const args = process.argv.slice(2);
const folder = dirname(args[0]);
const wasi = new WASI({ version: "preview1", args, preopens: { [folder]: folder }, returnOnExit: true });
const program = new WebAssembly.Module(readFileSync(args[0]));
try {
  process.exitCode = wasi.start(new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport }));
} catch (trap) {
  console.error(String(trap));
  process.exitCode = 1;
}
