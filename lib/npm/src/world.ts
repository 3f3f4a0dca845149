import { type Engine, SatchelError, type WorldPointer } from "./engine.js";
import type { AuditReport, Dump, JsonObject, Solution, StepResult } from "./results.js";

const asText = (given: string | object): string => (typeof given === "string" ? given : JSON.stringify(given));

/** A scene at play. Make one with `load` or `parse`; neither runs the scene's script. */
export class World {
  static #engine: Engine;
  static readonly #forgotten = new FinalizationRegistry((pointer: WorldPointer) => {
    World.#engine.free(pointer);
  });

  /** One line for each thing that loading ignored, discarded or moved. */
  readonly warnings: readonly string[];
  #pointer: WorldPointer | undefined;

  private constructor(made: { pointer: WorldPointer; warnings: string[] }) {
    this.#pointer = made.pointer;
    this.warnings = made.warnings;
    World.#forgotten.register(this, made.pointer, this);
  }

  /** @internal The package's entry point calls this once. */
  static runOn(engine: Engine): void {
    World.#engine = engine;
  }

  /** Opens a scene or a snapshot from a file, and applies the save if there is one. A browser has no files. */
  static load(path: string, save?: string): World {
    return new World(World.#engine.make("load", path, save));
  }

  /** Opens a scene that is given as YAML or JSON text, or as an object. */
  static parse(scene: string | object): World {
    return new World(World.#engine.make("parse", asText(scene)));
  }

  #open(): WorldPointer {
    if (this.#pointer === undefined) {
      throw new SatchelError("bad-argument", "this world has been freed");
    }
    return this.#pointer;
  }

  #ask(name: "observe" | "solve" | "audit", ...given: (string | number | undefined)[]): unknown {
    return (World.#engine.call(name, this.#open(), ...given) as { value: unknown }).value;
  }

  /** Runs an author's step, as text or in JSON form. Returns its result, done or refused; throws SatchelError. */
  run(step: string | object): StepResult {
    return World.#engine.call("run", this.#open(), asText(step)) as StepResult;
  }

  /** As `run`, in the player role. The step is read strictly, and counts in no task. */
  play(step: string | object): StepResult {
    return World.#engine.call("play", this.#open(), asText(step)) as StepResult;
  }

  /** The state of every entity. */
  dump(): Dump {
    return this.#ask("observe", "dump") as Dump;
  }

  /** The whole world, which `parse` opens again. */
  snapshot(): JsonObject {
    return this.#ask("observe", "snapshot") as JsonObject;
  }

  /** What the player sees and might do. */
  tree(): string {
    return this.#ask("observe", "tree") as string;
  }

  /** The tree, with the task, what items do, recipes and every action. */
  details(): string {
    return this.#ask("observe", "details") as string;
  }

  /** Each player step that would succeed now. */
  actions(): string[] {
    return this.#ask("observe", "actions") as string[];
  }

  /** Equal for equal states. */
  hash(): string {
    return this.#ask("observe", "hash") as string;
  }

  /** An independent world in the same state. */
  clone(): World {
    return new World(World.#engine.make("clone", this.#open()));
  }

  /** A shortest plan for a condition, or for the scene's goal. `timeout` is in seconds. */
  solve(goal?: string, limits: { maxStates?: number; timeout?: number } = {}): Solution {
    const largestInt = 2 ** 31 - 1;
    return this.#ask("solve", goal, Math.min(limits.maxStates ?? 0, largestInt), limits.timeout) as Solution;
  }

  /** The faults of the game's content. `timeout` is in seconds. */
  audit(limits: { timeout?: number } = {}): AuditReport {
    return this.#ask("audit", limits.timeout) as AuditReport;
  }

  /** Releases the world's memory now. Otherwise the garbage collector releases it later. */
  free(): void {
    if (this.#pointer !== undefined) {
      World.#forgotten.unregister(this);
      World.#engine.free(this.#pointer);
      this.#pointer = undefined;
    }
  }
}
