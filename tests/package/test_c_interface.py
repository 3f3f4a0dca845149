"""The shared library of the C interface, installed outside the checkout, with the manual's programs."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCKS = dict(re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/c.md").read_text(), re.MULTILINE | re.DOTALL))


class CInterface(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.call("cmake", "--install", os.environ["SATCHEL_BUILD"], "--component", "c", "--prefix", self.folder)
        (self.folder / "potions.yaml").write_text(BLOCKS["yaml"])

    def call(self, *command):
        environment = os.environ | {"LD_LIBRARY_PATH": str(self.folder / "lib")}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def test_c(self):
        (self.folder / "game.c").write_text(BLOCKS["c"])
        self.call("cc", "-std=c99", "-Wall", "-Wpedantic", "-Werror", "game.c", "-Iinclude", "-Llib", "-lsatchel-c")
        self.assertEqual(self.call("./a.out"), BLOCKS["text"])

    def test_c_sharp(self):
        (self.folder / "Game.cs").write_text(BLOCKS["csharp"])
        self.call("mcs", "Game.cs")
        self.assertEqual(self.call("mono", "Game.exe"), BLOCKS["text"])

    def test_luajit(self):
        self.assertEqual(self.call("luajit", "-e", BLOCKS["lua"]), BLOCKS["text"])

    def test_it_exports_only_the_functions_of_the_header(self):
        exported = self.call("nm", "--dynamic", "--defined-only", "--just-symbols", "lib/libsatchel-c.so").split()
        declared = re.findall(r"(satchel_\w+)\(", (self.folder / "include/satchel/satchel.h").read_text())
        self.assertEqual(sorted(exported), sorted(declared))

    def test_it_carries_its_notices(self):
        notices = " ".join(path.name for path in (self.folder / "share/doc/satchel/notices").iterdir())
        for library in ("fast-float", "fmt", "json", "xxhash"):
            self.assertIn(library, notices)
