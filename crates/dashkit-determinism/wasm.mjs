// Runs the wasm32 build, whose `main` returns the number of runs that differ.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const different = instance.exports.main(0, 0);
console.log(different === 0 ? "every hash is the same" : `${different} hashes differ`);
process.exitCode = different === 0 ? 0 : 1;
