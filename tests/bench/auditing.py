"""Audits generated scenes at two sizes, and each scene that SATCHEL_AUDITED names."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

from growth import AUDITS, compare_sizes, write
from measure import SATCHEL, Command, best_cost, peak_bytes, row

Scene = dict[str, Any]
ID_KEYS = {"item", "table", "drops", "any", "endless", "items", "given"}


def renamed(value: Any, suffix: str, is_id: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: renamed(inner, suffix, key in ID_KEYS) for key, inner in value.items()}
    if isinstance(value, list):
        return [renamed(inner, suffix, is_id) for inner in value]
    return value + suffix if is_id and isinstance(value, str) else value


def copies_of(scene: Scene, count: int) -> Scene:
    """They share the hero."""
    joined: Scene = {"audit": {"given": []}}
    for suffix in ["", *(f"-{number}" for number in range(1, count))]:
        for key in ("items", "recipes", "sets", "lootTables", "entities"):
            for name, definition in scene.get(key, {}).items():
                if name != "hero" or not suffix:
                    joined.setdefault(key, {})[name + suffix] = renamed(definition, suffix)
        joined["audit"]["given"] += renamed(scene.get("audit", {}), suffix).get("given", [])
    return joined


def with_raw_materials(catalog: Scene) -> Scene:
    """Gives a bare catalog a hero, and what no recipe makes."""
    made = {output["item"] for recipe in catalog["recipes"].values() for output in recipe["outputs"]}
    given = sorted(set(catalog["items"]) - made)
    return catalog | {"entities": {"hero": {"inventory": {"slots": 36}}}, "audit": {"given": given}}


def measure_audit(folder: Path, label: str, scene: Scene) -> None:
    command: Command = [SATCHEL, "audit", write(folder / "game.json", scene)]
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    summary = re.findall(r".*undecided$", done.stdout)[-1]
    seconds, peak = best_cost(command, 3, done.returncode).cpu, peak_bytes(command, done.returncode)
    row(f"`audit` of {label}", f"{seconds:.2f} s, {peak / 2**20:.0f} MiB", summary)


def audit(folder: Path) -> None:
    compare_sizes(folder, AUDITS)
    for path in filter(None, os.environ.get("SATCHEL_AUDITED", "").split(os.pathsep)):
        scene = json.loads(Path(path).read_text())
        scene = scene if "entities" in scene else with_raw_materials(scene)
        for count in (1, 10):
            measure_audit(folder, f"{count} × {Path(path).parent.name}", copies_of(scene, count))
    for path in filter(None, os.environ.get("SATCHEL_RESPAWNING", "").split(os.pathsep)):
        scene = json.loads(Path(path).read_text()) | {"audit": {"respawns": ["*"]}}
        measure_audit(folder, f"{Path(path).parent.name}, where every monster respawns", scene)
