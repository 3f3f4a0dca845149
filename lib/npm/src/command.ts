#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";

import makeModule from "./node-engine.mjs";

// Most commands end before optimised code would repay the time that V8 takes to compile it.
setFlagsFromString("--wasm-tiering-budget=300000000 --wasm-lazy-validation");
// The engine's exceptions and missing files are frequent, and their stack traces are never shown.
Error.stackTraceLimit = 0;

const program = await makeModule({ preRun: [({ ENV }) => Object.assign(ENV, process.env)] });
process.exitCode = program.callMain(process.argv.slice(2));
