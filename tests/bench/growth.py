"""Runs each kind of input that could grow with its square at two sizes, and compares their costs."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import SATCHEL, Command, best_cost, peak_bytes, row

Scene = dict[str, object]
HERO: Scene = {"hero": {"character": {}}}


@dataclass(frozen=True)
class Case:
    work: str
    size: int
    prepare: Callable[[Path, int], Command]
    status: int = 0


def write(path: Path, content: object) -> Path:
    path.write_text(json.dumps(content))
    return path


def running(folder: Path, scene: Scene, steps: list[str]) -> Command:
    return [SATCHEL, "run", write(folder / "scene.json", scene | {"script": steps}), "--show", "steps", "--strict"]


def piles(size: int) -> Scene:
    items = {"stone": {"displayName": "Grey stone", "maxStack": 1_000_000}}
    return {"items": items, "entities": HERO | {f"pile{n}": {"loot": "stone"} for n in range(size)}}


def tree_among_piles(folder: Path, size: int) -> Command:
    return running(folder, piles(size), ["tree", "actions"])


def taking_among_piles(folder: Path, size: int) -> Command:
    return running(folder, piles(size), ["take stone", "take Grey stone"] * (size // 2))


def misspelt_names(folder: Path, size: int) -> Command:
    scene = {
        "items": {f"item{n}": {"teaches": f"recpie{n}"} for n in range(size)},
        "recipes": {f"recipe{n}": {"inputs": [f"itme{n}"], "outputs": [f"item{n}"]} for n in range(size)},
        "entities": {f"thing{n}": {"at": f"thign{n}"} for n in range(size)},
    }
    return [SATCHEL, "check", write(folder / "scene.json", scene)]


def tag_recipes(folder: Path, size: int) -> Command:
    items = {f"item{n}": {"tags": ["wood"]} for n in range(size)}
    recipes = {f"recipe{n}": {"inputs": [{"tag": "wood"}], "outputs": [f"item{n}"]} for n in range(size)}
    return running(folder, {"items": items, "recipes": recipes, "entities": HERO}, ["add item0", "actions"])


def includes(folder: Path, size: int) -> Command:
    names = [write(folder / f"part{n}.json", {"items": {f"item{n}": {}}}).name for n in range(size)]
    overrides = {f"item{n}": {"maxStack": 2} for n in range(size)}
    return running(folder, {"include": names, "items": overrides}, [])


def unregistering(folder: Path, size: int) -> Command:
    scene = piles(size) | {"items": {"stone": {}} | {f"item{n}": {} for n in range(size)}}
    return running(folder, scene, [f"unregister item{n}" for n in range(size)])


def checkpoints(folder: Path, size: int) -> Command:
    steps = [step for n in range(size // 10) for step in (f"take pile{n}", f"checkpoint at{n}")]
    return running(folder, piles(size), steps + [f"restore at{n}" for n in range(size // 10)])


def removed_entities(folder: Path, size: int) -> Command:
    records = {f"chest{n}": {"inventory": {"slots": ["stone"]}} for n in range(size)}
    world = {"entities": records, "gone": [f"pile{n}" for n in range(size)]}
    return [*running(folder, piles(size), []), "--load", write(folder / "save.json", {"engine": {"world": world}})]


def distinct_contents(folder: Path, size: int) -> Command:
    contents = [{"item": "stone", "data": {"number": n}} for n in range(size)]
    return running(folder, piles(0) | {"entities": {"hero": {"inventory": {"slots": size, "contents": contents}}}}, [])


def visitors(folder: Path, size: int) -> Command:
    return running(folder, piles(0), [f"{verb} guest{n}" for n in range(size) for verb in ("join", "leave")])


def long_loot_table(folder: Path, size: int) -> Command:
    scene: Scene = {
        "items": {f"item{n}": {} for n in range(size)},
        "lootTables": {"all": {"rolls": 3, "entries": [{"item": f"item{n}", "weight": n + 1} for n in range(size)]}},
        "entities": {f"foe{n}": {"health": 1, "drops": "all"} for n in range(size)},
    }
    deaths = [step for n in range(1, size) for step in (f"damage 1 to foe{n}", f"despawn foe{n}")]
    return running(folder, scene, ["odds all", *deaths])


def large_shop(folder: Path, size: int) -> Command:
    items = {f"item{n}": {"price": 1} for n in range(size)}
    entities = {"hero": {"character": {}, "wallet": {"coins": 1}}, "stall": {"shop": {"endless": list(items)}}}
    return running(folder, {"items": items, "entities": entities}, ["tree", "actions", "buy item1"])


def carrying(contents: Sequence[object], slots: int) -> Scene:
    return {"character": {}, "wallet": {"coins": 1_000_000}, "inventory": {"slots": slots, "contents": contents}}


def distinct_items(size: int, keys: Scene) -> dict[str, Scene]:
    return {f"item{n}": keys for n in range(size)}


def emptying_chests(folder: Path, size: int) -> Command:
    chests = {f"chest{n}": {"inventory": {"slots": ["stone", f"item{n}"]}} for n in range(size)}
    items = distinct_items(size, {"maxStack": 9}) | {"stone": {"maxStack": 2}}
    steps = [f"take {name}" for n in reversed(range(size)) for name in ("stone", f"item{n}")]
    return running(folder, {"items": items, "entities": {"hero": carrying([], 2 * size)} | chests}, steps)


def steps_in_a_large_bag(folder: Path, size: int) -> Command:
    items = distinct_items(size, {"maxStack": 9})
    entities = {"hero": carrying([], size), "crate": {"inventory": {"slots": size, "contents": list(items)}}}
    steps = [f"{verb} {item}" for verb in ("take", "add", "count", "remove") for item in items]
    return running(folder, {"items": items, "entities": entities}, steps)


def checkpoints_of_a_bag(folder: Path, size: int) -> Command:
    scene: Scene = {"items": {"stone": {}}, "entities": {"hero": carrying([], size)}}
    steps = [step for n in range(size) for step in ("add stone", f"checkpoint at{n}")]
    return running(folder, scene, steps + [f"restore at{n}" for n in reversed(range(size))])


def weighted_contents(folder: Path, size: int) -> Command:
    pouch = {"weight": 1, "entity": {"inventory": {"slots": 1, "contents": ["stone"]}}}
    hero = carrying(["pouch"] * size, 2 * size)
    scene: Scene = {"items": {"stone": {"weight": 1}, "pouch": pouch}, "entities": {"hero": hero}}
    return running(folder, scene, ["add pouch"] * size)


def many_exits(folder: Path, size: int) -> Command:
    exits = {f"way{n}": {"to": f"room{n}", "door": f"door{n}"} for n in range(size)}
    entities: Scene = {"hero": {"character": {}, "at": "hub"}, "hub": {"place": {"exits": exits}}}
    for n in range(size):
        entities[f"room{n}"] = {"name": f"Room {n}", "place": {"exits": {"back": {"to": "hub"}}}}
        entities[f"door{n}"] = {"name": f"Door {n}" if n % 2 else "Door", "container": {"open": True}}
    walks = [step for n in range(size) for step in (f'go "Room {n}"', "go back")]
    return running(folder, {"entities": entities}, ["tree", "actions", "look", *walks])


def chained_requirements(folder: Path, size: int) -> Command:
    def link(n: int) -> Scene:
        gives = {"level": {"flat": 1}, f"rank{n + 1}": {"flat": 1}}
        return {"equip": {"slot": "ring", "requires": {"level": n, f"rank{n}": min(n, 1)}, "modifiers": gives}}

    worn = {f"ring{n}": f"item{n}" for n in range(size)}
    hero = {"character": {}, "health": 9, "equipment": {"slots": list(worn), "worn": worn}}
    scene: Scene = {"items": {f"item{n}": link(n) for n in range(size)}, "entities": {"hero": hero}}
    return running(folder, scene, [f"expect stat level == {size}", "tree", "actions", "details", "dump"])


def buying_each_ware(folder: Path, size: int) -> Command:
    items = distinct_items(size, {"price": 1, "maxStack": 9})
    stock, endless = list(items)[::2], list(items)[1::2]
    stall = {"shop": {"endless": endless}, "inventory": {"slots": size, "contents": stock}}
    chests = {f"chest{n}": {"inventory": {"slots": 1}} for n in range(size)}
    scene: Scene = {"items": items, "entities": {"hero": carrying([], size), "stall": stall} | chests}
    return running(folder, scene, [f"{verb} {item}" for verb in ("buy", "sell") for item in items])


def items_of_one_name(folder: Path, size: int) -> Command:
    items = distinct_items(size, {"displayName": "Scroll", "use": {"effects": [{"type": "heal", "amount": 1}]}})
    lying = {f"pile{n}": {"loot": item} for n, item in enumerate(items)}
    scene: Scene = {"items": items, "entities": {"hero": carrying(list(items), size + 1)} | lying}
    return running(folder, scene, ["tree", "actions"])


def auditing(folder: Path, scene: Scene) -> Command:
    return [SATCHEL, "audit", write(folder / "scene.json", scene)]


def auditing_wares(folder: Path, size: int) -> Command:
    items = distinct_items(size, {"price": 2})
    entities = {"hero": carrying([], 16), "stall": {"shop": {"endless": list(items)}}}
    return auditing(folder, {"items": items, "entities": entities})


def auditing_a_shared_table(folder: Path, size: int) -> Command:
    items = distinct_items(size, {})
    foes = {f"foe{n}": {"health": 1000, "drops": "all"} for n in range(size)}
    return auditing(folder, {"items": items, "lootTables": {"all": {"entries": list(items)}}, "entities": HERO | foes})


def auditing_a_chain(folder: Path, size: int) -> Command:
    recipes = {f"recipe{n}": {"inputs": [f"item{n}"], "outputs": [f"item{n + 1}"]} for n in range(size - 1)}
    scene: Scene = {"items": distinct_items(size, {}), "recipes": recipes, "entities": {"hero": carrying(["item0"], 16)}}
    return auditing(folder, scene)


def auditing_a_corridor(folder: Path, size: int) -> Command:
    entities: Scene = {"hero": {"character": {}, "at": "room0"}}
    for n in range(size):
        exits = {way: f"room{other}" for way, other in (("on", n + 1), ("back", n - 1)) if 0 <= other < size}
        entities |= {f"room{n}": {"place": {"exits": exits}}, f"pile{n}": {"at": f"room{n}", "loot": f"item{n}"}}
    return auditing(folder, {"items": distinct_items(size, {}), "entities": entities, "goal": f"has item{size - 1}"})


CASES = [
    Case("`tree` and `actions` among piles of one name", 5000, tree_among_piles),
    Case("`take` of each of those piles by name", 5000, taking_among_piles),
    Case("`check` of misspelt items, recipes and places", 1000, misspelt_names, status=2),
    Case("Tag recipes over tagged items", 3000, tag_recipes),
    Case("Includes", 1000, includes),
    Case("`unregister`", 3000, unregistering),
    Case("Entities, with a checkpoint for every ten", 10_000, checkpoints),
    Case("Removed entities in a save", 5000, removed_entities),
    Case("`contents` of distinct data", 6000, distinct_contents),
    Case("Players who join and leave", 1000, visitors),
    Case("`odds` of a loot table, and a death for each of its entries", 3000, long_loot_table),
    Case("`tree` and `actions` at a shop's wares", 3000, large_shop),
    Case("`buy` and `sell` of each ware, among as many chests", 3000, buying_each_ware),
    Case("`take` by name among chests, until all are empty", 3000, emptying_chests),
    Case("`take`, `add`, `count` and `remove` of each item in one bag", 3000, steps_in_a_large_bag),
    Case("Slots of a bag, with a checkpoint as each is filled", 3000, checkpoints_of_a_bag),
    Case("Weighted entities in one bag", 3000, weighted_contents),
    Case("`tree`, `actions` and `go` in a place with exits and doors", 3000, many_exits),
    Case("Worn items that each require the one before", 1000, chained_requirements),
    Case("`tree` and `actions` with different items of one name", 3000, items_of_one_name),
]
AUDITS = [
    Case("`audit` of a shop's wares", 1000, auditing_wares),
    Case("`audit` of monsters that share a table with as many entries", 1000, auditing_a_shared_table),
    Case("`audit` of a chain of recipes", 1000, auditing_a_chain),
    Case("`audit` of a corridor, with an item in each room and a goal at its end", 1000, auditing_a_corridor),
]


def doubling_bags(folder: Path) -> None:
    bags = {f"bag{n}": {"entity": {"inventory": {"slots": 2, "contents": [f"bag{n + 1}"] * 2}}} for n in range(40)}
    scene = write(folder / "scene.json", {"items": bags | {"bag40": {}}})
    seconds = best_cost([SATCHEL, "check", scene], status=2).cpu
    row("Refusing 40 bags that each hold two of the next", f"{seconds * 1000:.0f} ms")


def compare_sizes(folder: Path, cases: Sequence[Case]) -> None:
    for case in cases:
        costs = []
        for size in (case.size, 10 * case.size):
            command = case.prepare(folder, size)
            costs.append((best_cost(command, 3, case.status).cpu, peak_bytes(command, case.status)))
        (small_time, small_peak), (time, peak) = costs
        row(
            f"{case.work}, {10 * case.size:,}",
            f"{time:.2f} s, {peak / 2**20:.0f} MiB",
            f"{time / small_time:.1f} × and {peak / small_peak:.1f} × a tenth of them",
        )


def growth(folder: Path) -> None:
    compare_sizes(folder, CASES)
    doubling_bags(folder)
