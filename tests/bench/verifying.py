"""`verify`: its rate beside a bare pipe, its memory, and how soon it finds each planted fault."""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from measure import SATCHEL, Command, cost_once, peak_bytes, row

TOY = Path("tests/cli/verify")
STEPS = 100_000
SEEDS = range(1, 11)


def verify(folder: Path) -> None:
    scene = folder / "game.yaml"
    scene.write_text("items: {egg: {maxStack: 16}, saddle: {}}\nentities: {hero: {inventory: {slots: 8}}, chest: {holder: {}, inventory: {slots: 4}}}\n")
    playing: Command = [SATCHEL, "verify", scene, "--game", "build/satchel-bench-game", "--steps"]
    pairs = [(cost_once([*playing, str(STEPS)]).wall, cost_once(["build/satchel-bench-game", str(STEPS)]).wall) for _ in range(7)]
    played, echoed = (statistics.median(times) for times in zip(*pairs))
    row("`verify`, with an adapter that answers at once", f"{STEPS / played:,.0f} steps/s", f"{echoed / played:.2f} × round trips through `cat`")
    few, many = (peak_bytes([*playing, str(steps)]) for steps in (STEPS // 10, STEPS * 10))
    row("Its peak memory over 1,000,000 steps", f"{many / 2**20:.1f} MiB", f"{many / few:.2f} × 10,000")


def faults(folder: Path) -> None:
    listing = "import json, toy_game; print(json.dumps(toy_game.FAULTS))"
    for fault, title in json.loads(subprocess.check_output([sys.executable, "-B", "-c", listing], cwd=TOY)).items():
        found = []
        for seed in SEEDS:
            game = f"{sys.executable} -B {TOY / 'toy_game.py'} {fault}"
            command: Command = [SATCHEL, "verify", TOY / "toy_scene.yaml", "--game", game, "--seed", str(seed), "--format", "json"]
            report = json.loads(subprocess.run(command, check=False, capture_output=True).stdout)
            found += [finding for finding in report["findings"] if f"{finding['kind']} {finding['verb']}" == title]
        steps = [finding["foundAtStep"] for finding in found] or [0]
        longest = max((len(finding["script"]) for finding in found), default=0)
        row(fault, f"{statistics.median_low(steps)} steps, at worst {max(steps)}", f"{len(found)} of {len(SEEDS)} seeds; scripts of up to {longest}")
