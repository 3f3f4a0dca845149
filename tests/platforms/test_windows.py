"""The package for Windows, under Wine."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import REPOSITORY, wait_until
from test_shared import PACKAGE, SameAsNative, blocks_of

SCENE = {"items": {"egg": {}}, "entities": {"hero": {"inventory": {"slots": 4}}}}


def toys_running():
    return subprocess.run(["pgrep", "--full", "toy.exe sleep"], capture_output=True, check=False).stdout.split()


class Windows(SameAsNative, unittest.TestCase):
    left_out = Path(__file__).with_name("not-on-windows.txt")

    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.unpack_archive(PACKAGE, cls.home)
        cls.package = next(cls.home.iterdir())
        # The program is taken out of its folder, since it must need no other file.
        shutil.move(cls.package / "bin/satchel.exe", cls.home)
        os.environ.update(WINEPREFIX=str(REPOSITORY / "build-windows/wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8")
        Path(os.environ["WINEPREFIX"]).mkdir(exist_ok=True)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], check=False)
        subprocess.run(["wineboot"], check=True, **quiet)
        cls.program = cls.home / "satchel"
        cls.program.write_text(f'#!/bin/sh\nexec wine {cls.home}/satchel.exe "$@"\n')
        cls.program.chmod(0o755)
        subprocess.run(["x86_64-w64-mingw32-g++-posix", "-std=c++20", "-O1", "-static", "-isystem", REPOSITORY / "build-packages/sources/headers",
                        Path(__file__).with_name("windows_toy.cpp"), "-lws2_32", "-o", cls.home / "toy.exe"], check=True)

    def test_the_archive_has_the_name_that_the_manual_gives(self):
        self.assertRegex(Path(PACKAGE).name, r"^satchel-[\d.]+-windows\.zip$")
        self.assertEqual(self.package.name, Path(PACKAGE).stem)

    def verify(self, game, *options, status):
        (self.folder / "game.json").write_text(json.dumps(SCENE))
        return "".join(self.satchel("verify", "game.json", "--game", rf"..\toy.exe {game}", "--steps", "300", *options, status=status))

    def test_verify_passes_a_sound_game_and_finds_a_duplication(self):
        for wiring in ([], ["--tcp"]):
            self.verify("game", *wiring, status=0)
            self.assertIn("move", self.verify("faulty-game", *wiring, status=1))

    def test_verify_explains_a_game_that_dies(self):
        self.assertRegex(self.verify("die", status=2), r"(?s)exited with status 7.*last words")

    def test_a_game_that_hangs_leaves_no_process(self):
        self.assertIn("gave no answer", self.verify("hang", "--timeout", "3", status=2))
        wait_until(lambda: not toys_running(), "the game's child to end")

    def test_eval_scores_an_agent(self):
        (self.folder / "tasks.jsonl").write_text(self.satchel("tasks", "--count", "6", "--impossible", "1")[0])
        summary, _ = self.satchel("eval", "tasks.jsonl", "--agent", r"..\toy.exe quitter", "--jobs", "2", "--format", "json")
        self.assertEqual(json.loads(summary)["won"], 6)

    def test_killing_eval_leaves_no_process(self):
        (self.folder / "tasks.jsonl").write_text(self.satchel("tasks", "--count", "1")[0])
        with subprocess.Popen([self.program, "eval", "tasks.jsonl", "--agent", r"..\toy.exe hang"], cwd=self.folder) as process:
            wait_until(toys_running, "the agent's child to start")
            process.kill()
        wait_until(lambda: not toys_running(), "the agent's child to end")

    def test_backslashes_and_wildcards(self):
        self.satchel("init", "게임")
        self.assertEqual(self.satchel("test", r"게임\golden")[0], "1 passed, 0 failed\n")
        self.satchel("check", r"게임\golden\*.yaml")

    def test_the_c_interface(self):
        manual = blocks_of("docs/c.md")
        (self.folder / "potions.yaml").write_text(manual["yaml"])
        (self.folder / "game.c").write_text(manual["c"])
        shutil.copy(self.package / "bin/satchel-c.dll", self.folder)
        self.call("x86_64-w64-mingw32-gcc-posix", "game.c", "satchel-c.dll", f"-I{self.package}/include")
        self.assertEqual(self.call("wine", "a.exe")[0].replace("\r", ""), manual["text"])

    def test_it_carries_its_notices(self):
        notices = " ".join(path.name for path in (self.package / "notices").iterdir())
        for library in ("LGPL", "cli11", "csv", "fast-float", "fmt", "gcc", "json", "mingw",
                        "minizip", "pugixml", "utf8proc", "xxhash", "yaml-cpp", "zlib"):
            self.assertIn(library, notices)
