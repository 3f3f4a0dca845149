import { Engine } from "./engine.js";
import makeModule from "./node-engine.mjs";
import { World } from "./world.js";

const engine = new Engine(await makeModule());
World.runOn(engine);

export const version = engine.version();
export { World };
export { SatchelError } from "./engine.js";
export type * from "./results.js";
