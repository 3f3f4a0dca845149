"""An adapter for `satchel verify`. It reads a request from each line, and prints a reply to each."""

import json
import sys
import traceback
from typing import Any

Json = dict[str, Any]


# REPLACE this tiny inventory with calls of your game's own code. Add a method for each verb that the game has.
class Game:
    def start(self, request: Json) -> Json:
        self.max_stack = {item: fields["maxStack"] for item, fields in request["items"].items()}
        self.containers: Json = {name: [None] * slots for name, slots in request["containers"].items()}
        return {"ok": True, "verbs": ["add", "move"]}

    def add(self, request: Json) -> Json:
        slots = self.containers[request["container"]]
        if None not in slots:
            return {"ok": False, "count": 0}
        count = min(request["count"], self.max_stack[request["item"]])
        slots[slots.index(None)] = {"item": request["item"], "count": count}
        return {"ok": True, "count": count}

    def move(self, request: Json) -> Json:
        source, index = self.containers[request["from"]["container"]], request["from"]["slot"]
        target, other = self.containers[request["to"]["container"]], request["to"]["slot"]
        source[index], target[other] = target[other], source[index]
        return {"ok": True}

    def state(self) -> Json:
        """Every reply lists each container's slots. Add "equipment" and "coins" if the game has them."""
        return {"containers": self.containers}


# KEEP the rest as it is.
game = Game()
for line in sys.stdin:
    message = json.loads(line)
    try:
        reply = getattr(game, message["verb"])(message) | game.state()
    except Exception:  # noqa: BLE001
        reply = {"error": traceback.format_exc()}
    print(json.dumps(reply), flush=True)
