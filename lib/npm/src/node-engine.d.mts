// The build makes this module from the C interface and the command line.
import type { Functions, Module } from "./engine.js";

interface Program {
  ENV: Record<string, string | undefined>;
  /** Returns the exit status. */
  callMain(arguments_: string[]): number;
}

export default function makeModule(settings?: {
  preRun: ((program: Program) => void)[];
}): Promise<Module & Functions & Program>;
