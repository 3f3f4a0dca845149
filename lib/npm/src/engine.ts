// Calls to the C interface, in a module that Emscripten has made.

type Pointer = number;
/** The address of a `satchel_world`. */
export type WorldPointer = Pointer;

export interface Module {
  _malloc(bytes: number): Pointer;
  _free(memory: Pointer): void;
  stringToNewUTF8(text: string): Pointer;
  UTF8ToString(text: Pointer): string;
  getValue(address: Pointer, type: "*"): Pointer;
  _satchel_version(): Pointer;
  _satchel_free(world: WorldPointer): void;
  _satchel_free_text(text: Pointer): void;
}

type Maker = "load" | "parse" | "clone";
type Method = "run" | "play" | "observe" | "solve" | "audit";
export type Functions = Record<`_satchel_${Maker | Method}`, (...arguments_: number[]) => Pointer>;

/** A string is passed as UTF-8, and `undefined` as a null pointer. */
type Argument = string | number | undefined;

/** A mistake in a call, a step or a file. A step that a rule of the game refuses is a result, not an error. */
export class SatchelError extends Error {
  override readonly name = "SatchelError";

  /** `code` is stable, such as `unknown-item` or `bad-file`. */
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export class Engine {
  readonly #module: Module & Functions;

  constructor(module: Module & Functions) {
    this.#module = module;
  }

  version(): string {
    return this.#module.UTF8ToString(this.#module._satchel_version());
  }

  free(world: WorldPointer): void {
    this.#module._satchel_free(world);
  }

  /** Returns the function's result, and throws the result that is an error. */
  call(name: Maker | Method, ...given: Argument[]): unknown {
    const module = this.#module;
    if (given.some((argument) => typeof argument === "string" && argument.includes("\0"))) {
      throw new SatchelError("bad-argument", "text must not contain U+0000, at which C would cut it short");
    }
    const passed = given.map((argument) =>
      typeof argument === "string" ? module.stringToNewUTF8(argument) : (argument ?? 0),
    );
    const text = module[`_satchel_${name}`](...passed);
    for (const copy of passed.filter((_, index) => typeof given[index] === "string")) {
      module._free(copy);
    }
    if (text === 0) {
      throw new RangeError("Satchel has run out of memory");
    }
    // A pointer arrives as a signed number.
    const result = JSON.parse(module.UTF8ToString(text >>> 0)) as { error?: string; message: string };
    module._satchel_free_text(text);
    if (result.error !== undefined) {
      throw new SatchelError(result.error, result.message);
    }
    return result;
  }

  /** Calls a function that makes a world. */
  make(name: Maker, ...given: Argument[]): { pointer: WorldPointer; warnings: string[] } {
    const pointerBytes = 4;
    const made = this.#module._malloc(pointerBytes);
    try {
      const { warnings } = this.call(name, ...given, made) as { warnings: string[] };
      return { pointer: this.#module.getValue(made, "*"), warnings };
    } finally {
      this.#module._free(made);
    }
  }
}
