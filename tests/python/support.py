"""What the tests of the Python package share."""

from pathlib import Path

import satchel

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
WORKSHOP = ROOT / "lib/python/examples/workshop.yaml"
PLAN = ["take key", "use key on chest", "open chest", "take ring"]


def vault(name: str = "vault") -> dict[str, object]:
    return {
        "items": {"key": {"tags": ["key"], "use": {"consume": True}}, "ring": {"displayName": "Ring of 火"}},
        "entities": {
            "hero": {"character": {}},
            "pile": {"loot": "key"},
            "chest": {"container": {}, "lock": {"accepts": "key"}, "inventory": {"contents": ["ring"]}},
        },
        "goal": "has ring",
        "task": {"id": name, "maxSteps": 6, "milestones": ["has key"]},
    }


def endless_search() -> satchel.World:
    hero = {"inventory": {"contents": [{"item": "ore", "count": 99}]}, "hooks": {"change": ["sort"]}}
    goal = "count ore == 1 and count ore == 2"
    return satchel.World.parse({"items": {"ore": {"maxStack": 99}}, "entities": {"hero": hero}, "goal": goal})
