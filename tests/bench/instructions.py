"""Counts instructions with callgrind, which gives the same figure however busy the machine is."""

import json
import os
import re
import subprocess
from pathlib import Path

from measure import Command, row

IN_PROCESS = [
    ("The mix, typed API", "mix", "countItem", 4),
    ("The mix, and the tree as text", "mixWithTree", "countItem", 4),
    ("A random legal step, the tree and `actions`", "explore", "play", 1),
]

STOCKED_BAG = ("oak_log oak_planks stick cobblestone coal iron_ingot gold_ingot redstone string leather wheat sand "
               "glass white_wool diamond paper")


def profile(folder: Path, command: Command, *options: str, status: int = 0) -> str:
    output = folder / "callgrind.out"
    tool = ["valgrind", "--tool=callgrind", "--compress-strings=no", f"--callgrind-out-file={output}", *options]
    if subprocess.run([*tool, *command], check=False, capture_output=True).returncode != status:
        raise RuntimeError(f"{command} failed")
    return output.read_text()


def total(counts: str) -> int:
    return int(re.findall(r"^totals: (\d+)", counts, re.MULTILINE)[0])


def calls_to(method: str, counts: str) -> int:
    return sum(map(int, re.findall(rf"^cfn=satchel::World::{method}\(.*\ncalls=(\d+)", counts, re.MULTILINE)))


def steps_in_process(folder: Path, benchmarks: str) -> None:
    for work, name, method, steps_per_call in IN_PROCESS:
        command: Command = [benchmarks, f"--benchmark_filter=^{name}$", "--benchmark_min_time=2"]
        counts = profile(folder, command, f"--toggle-collect=*::{name}(benchmark::State&)",
                         "--toggle-collect=satchel::World::load(std::filesystem::*const&)")
        row(work, f"{total(counts) / (calls_to(method, counts) * steps_per_call):,.0f} instructions a step")


def steps_by_index(folder: Path) -> None:
    """SATCHEL_CATALOG names a catalog with Minecraft's item ids."""
    steps = 2000
    endless = {"goal": "coins > 0", "task": {"maxSteps": 50}}
    scenes = {"in the kitchen": {"include": [str(Path("tests/bench/kitchen.yaml").resolve())], **endless}}
    if catalog := os.environ.get("SATCHEL_CATALOG"):
        bag = [{"item": item, "count": 8} for item in STOCKED_BAG.split()]
        hero = {"inventory": {"slots": 36, "contents": bag}}
        scenes["with 16 stacks of a real catalog"] = {"include": [catalog], "entities": {"hero": hero}, **endless}
    for name, scene in scenes.items():
        (path := folder / "indexed.json").write_text(json.dumps(scene))
        command: Command = ["build/satchel-bench-by-index", path, str(steps)]
        toggles = [f"--toggle-collect=satchel::core::{name}(*" for name in ("Batch::step", "ObservationTable::fill")]
        counts = profile(folder, command, *toggles)
        legal = subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()
        row(f"A step by index and its mask, {name}", f"{total(counts) / steps:,.0f} instructions a step", legal)


def whole_process(folder: Path, work: str, command: Command, steps: int = 1) -> None:
    row(work, f"{total(profile(folder, command)) / steps:,.0f} instructions{' a step' if steps > 1 else ''}")
