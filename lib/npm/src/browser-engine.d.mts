// The build makes this module from the C interface.
import type { Functions, Module } from "./engine.js";

export default function makeModule(): Promise<Module & Functions>;
