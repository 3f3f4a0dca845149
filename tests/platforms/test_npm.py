"""The npm package, installed outside the checkout."""

import functools
import gzip
import http.server
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support import REPOSITORY
from test_page import open_browser
from test_shared import PACKAGE, SameAsNative, blocks_of

MANUAL = blocks_of("docs/npm.md")
TYPED_PROGRAM = r"""
import assert from "node:assert/strict";
import { SatchelError, World, version } from "satchel";

const world = World.parse({ items: { key: { displayName: "열쇠" }, gem: {} }, entities: { hero: { character: {} }, pile: { loot: "key" } } });
const copy = World.parse(world.snapshot());
const plan: string[] = world.solve("has key").plan;
assert.deepEqual(plan, world.actions());
assert.equal(world.clone().play("take 열쇠").changes?.[0]?.after?.item, "key");
assert.equal(world.hash(), copy.hash());
assert.equal(world.dump().hash, world.hash());
assert.equal(world.dump().entities["pile"]?.loot?.item, "key");
assert.match(world.details(), /take 열쇠/);
assert.deepEqual(world.audit().findings.map((finding) => finding.subject), ["gem"]);
assert.match(version, /^\d+\.\d+\.\d+$/);

const fails = (code: string, call: () => unknown) => assert.throws(call, (error) => error instanceof SatchelError && error.code === code);
fails("unknown-item", () => world.run("add gme"));
fails("not-allowed", () => world.play("add gem"));
fails("bad-argument", () => world.run("add gem\0 9"));
fails("bad-file", () => World.load("missing.yaml"));
fails("bad-file", () => World.parse("[".repeat(100_000)));
world.free();
world.free();
fails("bad-argument", () => world.hash());
// @ts-expect-error A view takes no argument.
copy.tree(1);
"""


class Npm(SameAsNative, unittest.TestCase):
    left_out = Path(__file__).with_name("not-in-npm.txt")

    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["npm", "install", "--silent", "--prefix", cls.home, PACKAGE], check=True)
        cls.package = cls.home / "node_modules/satchel"
        cls.program = cls.home / "node_modules/.bin/satchel"
        (cls.home / "potions.yaml").write_text(MANUAL["yaml"])

    def test_npx(self):
        self.call("npx", "--no", "satchel", "init", "game")
        self.assertEqual(self.call("npx", "--no", "satchel", "test", "game")[0], "1 passed, 0 failed\n")

    def test_the_official_mcp_clients(self):
        npx = self.folder / "npx-satchel"
        npx.write_text(f'#!/bin/sh\ncd {self.home} && exec npx --no satchel "$@"\n')
        npx.chmod(0o755)
        clients = REPOSITORY / "tests/cli/mcp_clients"
        self.call("npm", "install", "--no-package-lock", "--silent", cwd=clients)
        self.call("env", f"SATCHEL={npx}", "npm", "test", cwd=clients)

    def test_the_manuals_program(self):
        self.assertEqual(self.call("node", "--input-type=module", stdin=MANUAL["js"].encode(), cwd=self.home)[0].rstrip(), MANUAL["text"].rstrip())

    def test_a_typed_program(self):
        (self.folder / "game.mts").write_text(TYPED_PROGRAM)
        tools = REPOSITORY / "lib/npm/node_modules"
        self.call(tools / ".bin/tsc", "--strict", "--module", "nodenext", "--typeRoots", tools / "@types", "--types", "node", "game.mts")
        self.call("node", "game.mjs")

    def test_the_manuals_page_in_chromium(self):
        (self.home / "index.html").write_text(MANUAL["html"])
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=self.home)
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        browser = self.enterContext(open_browser())
        browser.get(f"http://127.0.0.1:{server.server_port}/")
        shown = WebDriverWait(browser, 20).until(lambda _: browser.find_element(By.ID, "tree").text)
        self.assertEqual(shown, MANUAL["text"].removeprefix("cooldown\n").rstrip())
        browser.find_element(By.XPATH, "//button[. = 'wait 2']").click()
        browser.find_element(By.XPATH, "//button[starts-with(., 'use')]").click()
        self.assertIn("health 100/100", browser.find_element(By.ID, "tree").text)

    def test_it_says_that_it_starts_no_process(self):
        self.satchel("init", ".")
        self.assertIn("cannot start a game", self.satchel("verify", "game.yaml", "--game", "true", status=2)[1])

    def test_each_module_is_at_most_2_mb_gzipped(self):
        sizes = [len(gzip.compress(module.read_bytes())) for module in self.package.glob("dist/*.wasm")]
        self.assertEqual([size <= 2_000_000 for size in sizes], [True, True], sizes)

    def test_it_carries_its_notices(self):
        notices = " ".join(path.name for path in (self.package / "notices").iterdir())
        for library in ("LGPL", "cli11", "csv", "emscripten", "fast-float", "fmt", "json", "libc++",
                        "minizip", "musl", "pugixml", "utf8proc", "xxhash", "yaml-cpp", "zlib"):
            self.assertIn(library, notices)
