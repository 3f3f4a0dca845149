// The shapes of what a world returns. The manual describes each key.

export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export interface Stack {
  item: string;
  count: number;
  data?: JsonObject;
  entity?: string;
}

/** A row of slots has `slots`. A grid has `columns`, `rows` and `stacks` instead. */
export interface Container {
  slots?: (Stack | null)[];
  columns?: number;
  rows?: number;
  stacks?: (Stack & { id: string; x: number; y: number; rotated: boolean })[];
  weight?: number;
}

/** An entity has each key only if there is something to show. The manual lists the other keys. */
export interface EntityState {
  at?: string;
  health?: { current: number; maximum: number };
  wallet?: { coins: number };
  inventory?: Container;
  sections?: Record<string, Container>;
  equipment?: Record<string, Stack | null>;
  loot?: Stack;
  [key: string]: unknown;
}

export interface Dump {
  time: number;
  hash: string;
  entities: Record<string, EntityState>;
}

export interface Change {
  entity: string;
  container: string;
  slot: number | string;
  before: Stack | null;
  after: Stack | null;
}

export interface StepResult {
  ok: boolean;
  /** For a refusal: its stable code, such as `no-space`, and a sentence that says what would help. */
  reason?: string;
  message?: string;
  count?: number;
  remainder?: number;
  /** The answer, if the step is a question. */
  value?: Json;
  changes?: Change[];
  events?: (JsonObject & { type: string })[];
  [key: string]: unknown;
}

export interface Solution {
  status: "found" | "impossible" | "unknown";
  plan: string[];
  /** Present, and false, if a shorter plan may exist. */
  provedShortest?: false;
  [key: string]: unknown;
}

export interface Finding {
  kind: string;
  subject: string;
  message: string;
  [key: string]: unknown;
}

export interface AuditReport {
  findings: Finding[];
  undecided: Finding[];
  [key: string]: unknown;
}
