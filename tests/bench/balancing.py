"""Asks a designer's questions of each scene that SATCHEL_BALANCED names."""

import json
import os
from collections import Counter
from pathlib import Path

from auditing import Scene, with_raw_materials
from growth import write
from measure import SATCHEL, Command, best_cost, peak_bytes, row


def questions_about(scene: Scene) -> list[str]:
    """About the last recipe's product, and the commonest stat."""
    outputs = list(scene["recipes"].values())[-1]["outputs"]
    item = json.dumps(outputs[0] if isinstance(outputs[0], str) else outputs[0]["item"])
    stats = Counter(stat for gear in scene["items"].values() for stat in gear.get("equip", {}).get("modifiers", {}))
    return [f"try cost {item}", f"drops {item}", *(f"best {stat}{budget}" for stat, _ in stats.most_common(1) for budget in ("", " budget=100000"))]


def balance(folder: Path) -> None:
    for path in filter(None, os.environ.get("SATCHEL_BALANCED", "").split(os.pathsep)):
        scene = json.loads(Path(path).read_text())
        game = write(folder / "game.json", scene if "entities" in scene else with_raw_materials(scene))
        name = Path(path).parent.name
        command: Command = [SATCHEL, "balance", game]
        row(f"`balance` of {name}", f"{best_cost(command).cpu:.2f} s, {peak_bytes(command) / 2**20:.0f} MiB")
        loading = best_cost([SATCHEL, "run", game, "--show", "steps"]).cpu
        for question in questions_about(scene):
            asking = best_cost([SATCHEL, "run", game, "--show", "steps", *["-e", question] * 10]).cpu
            row(f"`{question}` there", f"{(asking - loading) * 100:.1f} ms")
