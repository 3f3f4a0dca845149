"""`verify`, on the starter adapters in their own runtimes, and on two real inventories."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from support import HERE, CliTest

ADAPTERS = HERE / "verify"
SCENE = """
items: {egg: {maxStack: 16}, stone: {maxStack: 64}, saddle: {}}
entities:
  hero: {inventory: {slots: 36}}
  chest: {holder: {}, inventory: {slots: 27}}
"""


def findings_of(report):
    return {f"{finding['kind']} {finding['verb']}": finding["script"] for finding in report["findings"]}


class StarterAdapters(CliTest):
    def test_each_runs_as_init_says_and_shows_a_planted_fault(self):
        self.write("game.yaml", SCENE.replace("saddle", "안장"))
        for language, sound, faulty in (
            ("gdscript", '= target[int(request["to"]["slot"])]', "= moved"),
            ("csharp", "= target[request.to.slot];", "= moved;"),
            ("lua", "= target[to], source[from]", "= source[from], source[from]"),
            ("javascript", "= [target[to.slot], ", "= [source[from.slot], "),
            ("python", "= target[other], source", "= source[index], source"),
        ):
            with self.subTest(language):
                file, command = re.fullmatch("wrote (.*)\nnext: satchel (.*)\n", self.satchel("init", "--adapter", language).stdout).groups()
                arguments = [*shlex.split(command), "--steps", 500]
                self.assertGreater(self.data(*arguments, env={"HOME": str(self.folder)})["played"]["move"], 50)
                self.write(file, self.read(file).replace(sound, faulty))
                found = findings_of(self.data(*arguments, status=1, env={"HOME": str(self.folder)}))
                self.assertEqual(len(found["duplicated move"]), 2)
                self.assertIn("exists already", self.satchel("init", "--adapter", language, status=2).stderr)

    def test_a_script_error_that_godot_survives_is_a_crash(self):
        self.write("game.yaml", SCENE)
        self.satchel("init", "--adapter", "gdscript")
        helper = "var screen\nfunc refresh():\n\tscreen.update()\n\nfunc on_move(request: Dictionary) -> Dictionary:\n\trefresh()\n"
        self.write("adapter.gd", self.read("adapter.gd").replace("func on_move(request: Dictionary) -> Dictionary:\n", helper))
        command = ["verify", "game.yaml", "--game", "godot3-server --path . -s adapter.gd", "--steps", 100]
        self.assertEqual(list(findings_of(self.data(*command, "--tcp", status=1, env={"HOME": str(self.folder)}))), ["crashed move"])
        self.assertIn("--tcp", self.satchel(*command, status=2, env={"HOME": str(self.folder)}).stderr)


class RealInventories(CliTest):
    def test_luanti_overfills_a_stack(self):
        self.write("world/world.mt", "gameid = toy\nbackend = dummy\n")
        self.write("world/game/game.conf", "title = Toy\n")
        self.write("world/game/mods/toy/mod.conf", "name = toy\n")
        shutil.copy(ADAPTERS / "luanti.lua", self.folder / "world/game/mods/toy/init.lua")
        # Debian's own configuration listens on every address.
        self.write("luanti.conf", "bind_address = 127.0.0.1\nipv6_server = false\nserver_announce = false\nsecure.enable_security = false\n")
        game = "/usr/lib/minetest/minetestserver --config luanti.conf --world world --logfile luanti.log"
        report = self.data("verify", self.write("s.yaml", SCENE), "--game", game, "--steps", 2000, status=1, env={"HOME": str(self.folder)})
        self.assertEqual({title: len(script) for title, script in findings_of(report).items()}, {"bad-stack add": 1})

    def test_a_shift_click_of_prismarine_merges_unlike_copies_and_misses_the_last_slot(self):
        packages = Path(os.environ["SATCHEL_BUILD"], "prismarine")
        packages.mkdir(exist_ok=True)
        shutil.copy(ADAPTERS / "package.json", packages)
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=packages, check=True)
        verifying = ["verify", self.write("s.yaml", SCENE), "--game", f"node {ADAPTERS / 'prismarine.js'}"]
        options = {"status": 1, "env": {"NODE_PATH": str(packages / "node_modules")}}
        found = findings_of(self.data(*verifying, **options))
        self.assertEqual({title: len(script) for title, script in found.items()}, {"data-changed transfer": 3})
        script = findings_of(self.data(*verifying, "--compare", "counts", "--accept", "* add", "--accept", "data-changed *", **options))["differs transfer"]
        self.assertRegex(script[-1], r"transfer hero:\d+ to chest")
