"""Prints the benchmarks' figures as a Markdown table. tests/bench/run calls it."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from auditing import audit
from balancing import balance
from growth import growth
from in_node import npm
from instructions import steps_by_index, steps_in_process, whole_process
from measure import SATCHEL, Command, best_cost, cost_once, peak_bytes, row
from rooms import rooms
from scoring import tasks
from sheets import sheets
from solving import solver
from verifying import faults, verify

MIX = "tests/bench/mix.yaml"


def mix_steps(rounds: int) -> Iterator[str]:
    items = ["stone", "dirt", "sand", "coal", "stick", "torch"]
    slots = list(range(17))
    for number in range(rounds):
        index = number % 17
        slot, slots[index] = slots[index], (slots[index] + 18) % 36
        yield from (f"split {slot} 8 to 35", f"move 35 to {slot}", f"move {slot} to {slots[index]}", f"count {items[index % 6]}")


def steps(folder: Path) -> None:
    peer = json.loads(subprocess.check_output(["node", "tests/bench/peer.js"]))
    runs = json.loads(subprocess.check_output(["build/satchel-bench", "--benchmark_format=json", "--benchmark_repetitions=5", "--benchmark_min_time=0.5"]))
    timed = sorted((run for run in runs["benchmarks"] if run["run_type"] == "iteration"), key=lambda run: -run["real_time"])
    best = {run["name"]: run for run in timed}
    rate = {name: 1e9 / run["real_time"] for name, run in best.items()}
    script = folder / "mix.txt"
    script.write_text("\n".join(mix_steps(500_000)))
    as_text = 2_000_000 / best_cost([SATCHEL, "run", MIX, script, "--show", "state", "--strict"]).wall

    row("P: the mix on prismarine-windows", f"{peer['mix']:,.0f} steps/s")
    row("The mix, typed API", f"{rate['mix']:,.0f} steps/s, {best['mix']['allocations']:.0f} allocations a step", f"{rate['mix'] / peer['mix']:.2f} × P")
    row("The mix, and the tree as text", f"{rate['mixWithTree']:,.0f} steps/s", f"{rate['mixWithTree'] / peer['mixWithLines']:.2f} × the peer's {peer['mixWithLines']:,.0f}")
    row("The mix as text through `run`", f"{as_text:,.0f} steps/s", f"{as_text / peer['mix']:.2f} × P")
    row("A random legal step, the tree and `actions`", f"{rate['explore']:,.0f} steps/s, {best['explore']['actions']:.1f} actions each", f"{rate['explore'] / peer['mix']:.3f} × P")
    small, large = (best[f"mixWithHash/{count}"]["real_time"] for count in (1000, 100000))
    row("A step and `hash`, 100,000 entities", f"{large / 1000:.1f} µs", f"{large / small:.2f} × with 1,000")


def round_trip(command: Command) -> float:
    requests = [f"{step}\n".encode() for step in mix_steps(5000)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        start = time.perf_counter()
        for request in requests:
            os.write(process.stdin.fileno(), request)
            os.read(process.stdout.fileno(), 65536)
        return (time.perf_counter() - start) / len(requests)


def processes(folder: Path) -> None:
    trips = [(round_trip([SATCHEL, "serve", MIX]), round_trip(["cat"])) for _ in range(7)]
    served, echoed = (statistics.median(times) for times in zip(*trips))
    row("`serve`, a round trip from Python", f"{served * 1e6:.1f} µs", f"{served / echoed:.2f} × `cat`")
    subprocess.run([SATCHEL, "init", folder], stdout=subprocess.DEVNULL, check=True)
    starts = [(cost_once([SATCHEL, "run", folder / "golden/healing.yaml"]).cpu, cost_once(["/bin/true"]).cpu) for _ in range(500)]
    ran, idle = (statistics.mean(times) for times in zip(*starts))
    row("`run` on a small scenario, whole process", f"{ran * 1000:.2f} ms of CPU", f"{ran / idle:.1f} × `/bin/true`")


def large_catalog(items: int) -> dict[str, object]:
    return {
        "items": {f"item{n}": {"displayName": f"Item number {n}", "maxStack": 64, "weight": 0.5} for n in range(items)},
        "recipes": {f"recipe{n}": {"inputs": [{"item": f"item{n}", "count": 2}], "outputs": [f"item{n + 1}"]} for n in range(items * 2 // 3)},
    }


def large_scene(path: Path, entities: int) -> Path:
    things: dict[str, object] = {"hero": {"character": {}}}
    for n in range(entities // 2):
        stacks = [{"item": f"item{(n + offset) % 500}", "count": 5} for offset in range(3)]
        things[f"chest{n}"] = {"name": f"Chest {n}", "container": {}, "inventory": {"contents": stacks}}
        things[f"pile{n}"] = {"position": [n, 0, 1], "loot": stacks[0]}
    path.write_text(json.dumps({**large_catalog(entities // 10), "entities": things}))
    return path


def scaling(folder: Path) -> None:
    scenes = [large_scene(folder / f"{count}.json", count) for count in (10_000, 100_000)]
    small, large = (best_cost([SATCHEL, "run", scene, "--show", "steps"]).wall for scene in scenes)
    row("Loading 100,000 entities", f"{large:.2f} s", f"{large / small:.1f} × 10,000")
    peak = peak_bytes([SATCHEL, "run", scenes[1], "--show", "steps"])
    row("Its peak memory", f"{peak / 2**20:.0f} MiB", f"{peak / scenes[1].stat().st_size:.1f} × the JSON")
    peaks = []
    for pairs in (50_000, 500_000):
        script = folder / "fresh.txt"
        script.write_text("".join(f'add torch to 35 data={{"n": {n}}}\nremove 35\n' for n in range(pairs)))
        peaks.append(peak_bytes([SATCHEL, "run", MIX, script, "--show", "state", "--strict"]))
    row("1,000,000 steps with fresh `data`, peak memory", f"{peaks[1] / 2**20:.1f} MiB", f"{peaks[1] / peaks[0]:.2f} × 100,000")


def instructions(folder: Path) -> None:
    steps_in_process(folder, "build/satchel-bench")
    steps_by_index(folder)
    script = folder / "mix.txt"
    script.write_text("\n".join(mix_steps(20_000)))
    whole_process(folder, "The mix as text through `run`", [SATCHEL, "run", MIX, script, "--show", "state", "--strict"], 80_000)
    whole_process(folder, "Loading 10,000 entities", [SATCHEL, "run", large_scene(folder / "large.json", 10_000), "--show", "steps"])
    whole_process(folder, "Solving `fixtures/adventure.yaml`", [SATCHEL, "solve", "fixtures/adventure.yaml"])


def goldens(folder: Path) -> None:
    (folder / "catalog.json").write_text(json.dumps(large_catalog(1000)))
    suite = folder / "suite"
    suite.mkdir()
    for n in range(1000):
        script = "".join(f"  {step}\n" for step in (f"add item{n % 600} 9", f"craft recipe{n % 600}", "split 0 3", "drop 1", "take loot-1"))
        (suite / f"s{n}.yaml").write_text(f"include: [../catalog.json]\nentities:\n  hero: {{character: {{}}}}\nscript: |\n{script}")
    cost_once([SATCHEL, "test", suite, "--update"])
    one = best_cost([SATCHEL, "test", suite / "s0.yaml"], 9).wall
    serial, parallel = (best_cost([SATCHEL, "test", suite, "--jobs", jobs], 9).wall for jobs in ("1", "2"))
    row("`test --jobs 1`, 1,000 scenarios on one catalog of 1,000 items", f"{serial * 1000:.0f} ms", f"{serial / one:.0f} × one of them")
    row("The same with `--jobs 2`", f"{parallel * 1000:.0f} ms", f"{serial / parallel:.2f} × as fast")


def python(folder: Path) -> None:
    command = ["build/python-env/bin/python", "-B", "tests/bench/from_python.py"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": "build/python"}, check=True)


GROUPS: dict[str, Callable[[Path], None]] = {
    group.__name__: group
    for group in (steps, processes, scaling, growth, sheets, solver, audit, balance, verify, faults, tasks, python, instructions, goldens, rooms, npm)
}

if __name__ == "__main__":
    print("| Work | Figure | Ratio |\n|---|---|---|")
    for name in sys.argv[1:] or GROUPS:
        with tempfile.TemporaryDirectory(dir="build") as scratch:
            GROUPS[name](Path(scratch))
