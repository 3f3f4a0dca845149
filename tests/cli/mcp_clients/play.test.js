// Run with: npm install --no-package-lock && SATCHEL=/path/to/satchel npm test
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Client as StatelessClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as StatelessTransport } from "@modelcontextprotocol/client/stdio";
import { Client as SessionClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as SessionTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const satchel = process.env.SATCHEL;
assert.ok(satchel, "set SATCHEL to the path of the satchel binary");

const scene = fileURLToPath(new URL("../scenes/cellar.yaml", import.meta.url));
const plan = ["open Chest", "take Gold key from Chest", "use Gold key on Door", "go down", "take Gem"];
const identity = { name: "satchel-tests", version: "1" };
const clients = {
  "sdk 1.x": () => [new SessionClient(identity), SessionTransport],
  "client 2.x": () => [new StatelessClient(identity, { versionNegotiation: { mode: "auto" } }), StatelessTransport],
};

async function connect(t, kind, ...options) {
  const [client, Transport] = clients[kind]();
  const errors = [];
  client.onerror = (error) => errors.push(error);
  t.after(async () => {
    await client.close();
    assert.deepEqual(errors, []);
  });
  await client.connect(new Transport({ command: satchel, args: ["mcp", scene, ...options] }));
  return client;
}

async function call(client, name, args = {}) {
  const result = await client.callTool({ name, arguments: args });
  return { ...result, text: result.content.map((part) => part.text).join("\n") };
}

for (const kind of Object.keys(clients)) {
  test(`${kind}: plays to the goal, and the recording replays`, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "satchel-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const recording = join(folder, "played.yaml");
    const client = await connect(t, kind, "--record", recording);
    assert.equal(client.getServerVersion().name, "satchel");
    assert.match(client.getInstructions(), /observe/);

    const { tools } = await client.listTools();
    assert.deepEqual(tools.map((tool) => tool.name).sort(), ["act", "actions", "observe", "recipes", "reset"]);
    assert.match((await call(client, "observe")).text, /has gem \(not reached/);
    assert.match((await call(client, "recipes", { item: "Crown" })).text, /gem/i);
    for (const step of plan) {
      const result = await call(client, "act", { step });
      assert.ok(!result.isError, result.text);
    }
    assert.match((await call(client, "observe")).text, /has gem \(reached/);

    await client.close();
    execFileSync(satchel, ["run", recording, "--strict", "-e", "expect has gem"]);
  });

  test(`${kind}: refusals are results, and an unknown tool is an error`, async (t) => {
    const client = await connect(t, kind);
    await client.listTools();
    for (const [step, reason] of [["go down", /locked/], ["add gem", /not-allowed/], ["dance", /unknown-verb/]]) {
      const result = await call(client, "act", { step });
      assert.equal(result.isError, true);
      assert.match(result.text, reason);
    }
    await assert.rejects(call(client, "dump"), { code: -32602 });
  });
}

test("client 2.x: negotiates the stateless revision, where each handle is a world", async (t) => {
  const client = await connect(t, "client 2.x");
  assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
  await client.listTools();
  const first = (await call(client, "reset")).structuredContent.world;
  const second = (await call(client, "reset")).structuredContent.world;
  for (const step of plan) {
    await call(client, "act", { step, world: first });
  }
  assert.match((await call(client, "observe", { world: first })).text, /\(reached/);
  assert.match((await call(client, "observe", { world: second })).text, /\(not reached/);
});
