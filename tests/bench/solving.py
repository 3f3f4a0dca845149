"""The solver on long tasks, and the cost of one state of its search."""

import json
import os
import random
import subprocess
from pathlib import Path
from typing import Any

from growth import write
from instructions import profile, total
from measure import SATCHEL, Command, best_cost, cost_once, peak_bytes, row

Scene = dict[str, Any]


def stack(item: str, count: int) -> Scene:
    return {"item": item, "count": count}


def household(places: int) -> Scene:
    """Each place has a cupboard of four things, and leads to every other. A mug must be rinsed and shelved."""
    rooms = [f"room{n}" for n in range(places)]
    items: Scene = {"mug": {"tags": ["stained"]}, "rinsed-mug": {}}
    entities: Scene = {"hero": {"character": {"bagSlots": 1}, "at": rooms[0]}}
    for number, room in enumerate(rooms):
        things = [f"{room}-thing{n}" for n in range(4)]
        items |= {thing: {} for thing in things}
        entities[room] = {"place": {"exits": {other: other for other in rooms if other != room}}}
        contents = [*things, "mug"] if number == places // 2 else things
        entities[f"{room}-cupboard"] = {"at": room, "container": {}, "inventory": {"contents": contents}}
    rinsing = ["remove mug from $actor", "add rinsed-mug to $actor"]
    entities["tap"] = {"at": rooms[3], "target": {"accepts": "stained"}, "hooks": {"accept": rinsing}}
    entities["shelf"] = {"at": rooms[-1], "container": {}}
    return {"items": items, "entities": entities, "goal": "has rinsed-mug in shelf"}


def quest(seed: int, rooms: int = 20, locks: int = 4, slots: int = 2) -> Scene:
    """A tree of rooms with junk in each. Each key lies in a chest before its door, and the bag starts full."""
    dice = random.Random(seed)
    items: Scene = {"crown": {}, **{f"junk{n}": {} for n in range(rooms + slots)}}
    bag = {"contents": [f"junk{rooms + n}" for n in range(slots)]}
    entities: Scene = {"hero": {"character": {"bagSlots": slots}, "at": "room0", "inventory": bag}}
    parents = {n: dice.randrange(max(n - 3, 0), n) for n in range(1, rooms)}
    way = [rooms - 1]
    while parents[way[-1]] > 0:
        way.append(parents[way[-1]])
    locked = dice.sample(way, min(locks, len(way)))
    for n in range(rooms):
        entities[f"room{n}"] = {"place": {"exits": {}}}
        entities[f"chest{n}"] = {"at": f"room{n}", "container": {}, "inventory": {"contents": [f"junk{n}"]}}
    for n, parent in parents.items():
        door = {"door": f"door{n}"} if n in locked else {}
        entities[f"room{parent}"]["place"]["exits"][f"to{n}"] = {"to": f"room{n}", **door}
        entities[f"room{n}"]["place"]["exits"]["back"] = {"to": f"room{parent}", **door}
    for n in locked:
        items[f"key{n}"] = {"tags": [f"fits{n}"]}
        entities[f"door{n}"] = {"at": f"room{parents[n]}", "lock": {"accepts": f"fits{n}"}}
        entities[f"chest{dice.randrange(n)}"]["inventory"]["contents"].append(f"key{n}")
    entities[f"chest{rooms - 1}"]["inventory"]["contents"].append("crown")
    return {"items": items, "entities": entities, "goal": "has crown"}


def textcraft(task: Scene, way: str) -> Scene:
    """The raw items are in the bag or in a store, or come from recipes without inputs or from hooks."""
    recipes = {
        f"make{n}": {"inputs": recipe["from"], "outputs": [stack(recipe["makes"], recipe["count"])]}
        for n, recipe in enumerate(task["recipes"])
    }
    made = {recipe["makes"] for recipe in task["recipes"]}
    raw = sorted({item for recipe in task["recipes"] for part in recipe["from"] for item in part["any"]} - made)
    heaps = [stack(item, 1000) for item in raw]
    items: Scene = {item: {"maxStack": 1000} for item in [*sorted(made), *raw]} | {"tool": {"tags": ["tool"]}}
    entities: Scene = {"hero": {"inventory": {"slots": 64, "contents": heaps if way == "bag" else ["tool"]}}}
    if way == "store":
        entities["store"] = {"supporter": {}, "inventory": {"slots": 64, "contents": heaps}}
    for item in raw:
        if way == "gather":
            recipes[f"gather-{item}"] = {"outputs": [item]}
        elif way == "hook":
            entities[f"{item}-patch"] = {"target": {}, "hooks": {"accept": [f"add {item} to $actor"]}}
            entities[f"{item}-patch"]["target"]["accepts"] = "tool"
    return {"items": items, "recipes": recipes, "entities": entities, "goal": f"has {task['target']}"}


def proved_length(command: Command) -> int:
    answer = json.loads(subprocess.run([*command, "--format", "json"], check=True, capture_output=True).stdout)
    if not answer.get("provedShortest", True):
        raise RuntimeError(f"{command} proved nothing")
    return len(answer["plan"])


def long_task(folder: Path, work: str, scene: Scene) -> None:
    command: Command = [SATCHEL, "solve", write(folder / "task.json", scene)]
    row(work, f"{best_cost(command).cpu * 1000:.0f} ms", f"{proved_length(command)} steps, proved shortest")


def crafting_tasks(folder: Path, tasks: Path) -> None:
    seconds, lengths = 0.0, []
    for line in tasks.read_text().splitlines():
        for way in ("bag", "store", "gather", "hook"):
            command: Command = [SATCHEL, "solve", write(folder / "task.json", textcraft(json.loads(line), way))]
            lengths.append(proved_length(command))
            seconds += cost_once(command).cpu
    row(f"{len(lengths)} crafting tasks, a process each", f"{seconds:.2f} s", f"up to {max(lengths)} steps, all proved")


def cost_of_a_state(folder: Path, work: str, scene: Scene) -> None:
    """The goal contradicts itself in a way that no pruning sees, so the search runs to its limit."""
    path = write(folder / "endless.json", scene | {"goal": "near loot and not near loot"})

    def limited(states: int) -> Command:
        return [SATCHEL, "solve", path, "--max-states", str(states)]

    counts = [total(profile(folder, limited(states), status=3)) for states in (1_000, 21_000)]
    peaks = [peak_bytes(limited(states), status=3) for states in (1_000, 501_000)]
    row(work, f"{(counts[1] - counts[0]) / 20_000:,.0f} instructions", f"{(peaks[1] - peaks[0]) / 500_000:.0f} bytes")


def solver(folder: Path) -> None:
    long_task(folder, "A household of 35 places", household(35))
    long_task(folder, "A quest through 20 rooms, with 4 locks and 2 slots", quest(1))
    if "SATCHEL_TEXTCRAFT" in os.environ:
        crafting_tasks(folder, Path(os.environ["SATCHEL_TEXTCRAFT"]))
    cost_of_a_state(folder, "A state of the adventure fixture", {"include": [str(Path("fixtures/adventure.yaml").resolve())]})
    levers = {name: {"container": {}, "wallet": {}, "hooks": {"open": ["pay 1", "close $self"]}} for name in "ab"}
    hero = {"inventory": {"slots": 1}}
    cost_of_a_state(folder, "A state 1,000 steps deep", {"player": "hero", "entities": {"hero": hero, **levers}})
