"""A game's inventory behind the protocol of `satchel verify`: toy_game.py [POLICY or FAULT]...

It keeps every law under any of the POLICIES. Each of the FAULTS makes it break one. Its scene is toy_scene.yaml.
"""

import copy
import json
import math
import os
import socket
import sys
from typing import Any

Json = dict[str, Any]
Slots = list[Json | None]

POLICIES = ["last-slot-first", "plain-lists", "all-or-nothing", "serial-numbers", "never-merges", "partial-trades", "shuffled-save", "skips"]
# For each fault, the finding that it must give.
FAULTS = {
    "add-overfills": "bad-stack add",
    "add-reports-all": "lost add",
    "add-ignores-data": "data-changed add",
    "add-refuses-after-topping-up": "refusal-changed add",
    "add-grows-a-full-bag": "bad-stack add",
    "add-exact-fit-doubles": "duplicated add",
    "remove-leaves-zero": "bad-stack remove",
    "remove-takes-from-each-stack": "lost remove",
    "remove-skips-the-last-slot": "duplicated remove",
    "remove-refuses-halfway": "refusal-changed remove",
    "move-onto-itself": "duplicated move",
    "move-drops-the-overflow": "lost move",
    "move-merges-a-subset-of-data": "data-changed move",
    "move-last-to-last-copies": "duplicated move",
    "move-from-empty-throws": "crashed move",
    "split-whole-leaves-zero": "bad-stack split",
    "split-overwrites": "lost split",
    "split-forgets-data": "data-changed split",
    "split-halves-round-up": "duplicated split",
    "split-too-many-dies": "crashed split",
    "transfer-drops-the-rest": "lost transfer",
    "transfer-keeps-the-source": "duplicated transfer",
    "transfer-to-its-own-container": "lost transfer",
    "sort-wipes-data": "data-changed sort",
    "sort-drops-the-last-of-a-full-bag": "lost sort",
    "sort-overfills": "bad-stack sort",
    "equip-destroys-the-worn": "lost equip",
    "equip-two-hands-in-a-full-bag": "lost equip",
    "equip-the-same-item-doubles": "duplicated equip",
    "unequip-into-a-full-bag": "lost unequip",
    "unequip-wears-on-when-partial": "duplicated unequip",
    "craft-one-copy-fills-two-inputs": "duplicated craft",
    "craft-into-a-full-bag": "lost craft",
    "craft-takes-only-the-first-stack": "duplicated craft",
    "craft-is-free-for-the-poor": "duplicated craft",
    "buy-rounds-the-total": "duplicated buy",
    "buy-charges-for-what-did-not-fit": "lost buy",
    "buy-on-credit": "duplicated buy",
    "buy-refuses-after-charging": "refusal-changed buy",
    "sell-rounds-the-total": "duplicated sell",
    "sell-pays-for-missing-copies": "duplicated sell",
    "sell-the-worn-one-too": "lost sell",
    "reload-forgets-the-last-slot": "reload-changed reload",
    "reload-forgets-worn-data": "reload-changed reload",
    "reload-reads-zero-coins-as-unset": "reload-changed reload",
}
PRICES = {"egg": 3, "arrow": 1, "oak": 5, "sword": 15}
WORN_ON = {"arrow": "quiver", "sword": "hand", "maul": "hand", "shield": "offhand", "cap": "head"}
WOOD = ["oak", "elm"]
# Each has its inputs, its output and its cost.
RECIPES = {"crate": ([(WOOD, 3)], ("crate", 1), 0), "arrows": ([(["oak"], 1), (WOOD, 1), (["egg"], 1)], ("arrow", 8), 2)}
REFUSED = {"ok": False}


class Refusal(Exception):
    """Undoes the step."""


def with_count(stack: Json, count: int) -> Json | None:
    return stack | {"count": count} if count else None


class Game:
    def __init__(self, quirks: list[str]) -> None:
        self.has = set(quirks).__contains__
        self.serial = 0
        self.most: dict[str, int] = {}
        self.bags: dict[str, Slots] = {}
        self.worn: dict[str, Json] = {}
        self.coins = 0

    def start(self, items: Json, containers: dict[str, int], coins: int) -> Json:
        self.most = {item: fields["maxStack"] for item, fields in items.items()}
        self.bags = {name: [None] * slots for name, slots in containers.items()}
        self.worn, self.coins = {}, coins
        verbs = ["add", "remove", "move", "split", "transfer", "sort", "equip", "unequip", "craft", "buy", "sell", "reload"]
        return {"verbs": verbs, "data": True}

    def made(self, item: str, count: int, data: Json | None = None) -> Json:
        self.serial += 1
        data = (data or {}) | ({"serial": self.serial} if self.has("serial-numbers") else {})
        return {"item": item, "count": count, "data": data}

    def merges(self, one: Json | None, other: Json, ignores_data: bool = False) -> bool:
        is_alike = one is not None and one["item"] == other["item"] and (ignores_data or one["data"] == other["data"])
        return is_alike and not self.has("never-merges")

    def stow(self, bag: Slots, stack: Json, ignores_data: bool = False, overfills: bool = False) -> int:
        """Returns how many copies went in."""
        left: int = stack["count"]
        most = self.most[stack["item"]]
        for there in bag:
            if there and self.merges(there, stack, ignores_data):
                moved = min(left, most - there["count"])
                there["count"] += moved
                left -= moved
        for slot in sorted(range(len(bag)), reverse=self.has("last-slot-first")):
            if left and not bag[slot]:
                moved = left if overfills else min(left, most)
                bag[slot] = with_count(stack, moved)
                left -= moved
        if left and self.has("all-or-nothing"):
            raise Refusal
        return int(stack["count"]) - left

    def stow_all(self, stack: Json, may_lose: bool = False) -> None:
        if self.stow(self.bags["hero"], stack) < stack["count"] and not may_lose:
            raise Refusal

    def take(self, bag: Slots, items: list[str], count: int) -> int:
        left = count
        for slot, there in enumerate(bag):
            if there and there["item"] in items:
                taken = min(left, there["count"])
                bag[slot] = with_count(there, there["count"] - taken)
                left -= taken
        return count - left

    def at(self, place: Json) -> Json | None:
        stack: Json | None = self.bags[place["container"]][place["slot"]]
        return stack

    def put(self, place: Json, stack: Json | None) -> None:
        self.bags[place["container"]][place["slot"]] = stack

    def stack_at(self, place: Json) -> Json:
        if stack := self.at(place):
            return stack
        raise Refusal

    def is_last(self, place: Json) -> bool:
        return bool(place["slot"] == len(self.bags[place["container"]]) - 1)

    def add(self, container: str, item: str, count: int, data: Json | None = None) -> Json:
        bag = self.bags[container]
        was_full = all(bag)
        taken = self.stow(bag, self.made(item, count, data), self.has("add-ignores-data"), self.has("add-overfills"))
        if self.has("add-refuses-after-topping-up") and was_full and taken < count:
            return REFUSED
        if self.has("add-grows-a-full-bag") and was_full and not taken:
            bag.append(self.made(item, taken := 1, data))
        is_brimful = all(there and there["count"] == self.most[there["item"]] for there in bag)
        if self.has("add-exact-fit-doubles") and is_brimful and taken == count > 1:
            taken -= 1
        return {"ok": taken > 0, "count": count if self.has("add-reports-all") and taken else taken}

    def remove(self, container: str, item: str, count: int) -> Json:
        bag = self.bags[container]
        before = copy.deepcopy(bag)
        taken = self.take(bag, [item], count)
        if self.has("remove-takes-from-each-stack"):
            bag[:] = [with_count(one, max(one["count"] - count, 0)) if one and one["item"] == item else one for one in before]
        if self.has("remove-leaves-zero"):
            bag[:] = [now or (was and was | {"count": 0}) for was, now in zip(before, bag)]
        if self.has("remove-skips-the-last-slot"):
            bag[-1] = before[-1]
        if taken < count and self.has("all-or-nothing"):
            raise Refusal
        return {"ok": taken == count if self.has("remove-refuses-halfway") else taken > 0, "count": taken}

    def move(self, source: Json, to: Json) -> Json:
        if self.has("move-from-empty-throws") and not self.at(source):
            raise ValueError("the dragged stack is null")
        stack, there = self.stack_at(source), self.at(to)
        if source == to and not self.has("move-onto-itself"):
            return {"skip": True} if self.has("skips") else REFUSED
        is_subset = bool(there and stack["data"] and stack["data"].items() < there["data"].items())
        if there and self.merges(there, stack, is_subset and self.has("move-merges-a-subset-of-data")):
            moved = min(stack["count"], self.most[stack["item"]] - there["count"])
            self.put(source, None if self.has("move-drops-the-overflow") else with_count(stack, stack["count"] - moved))
            self.put(to, with_count(there, there["count"] + moved))
        elif self.has("move-last-to-last-copies") and self.is_last(source) and self.is_last(to) and not there:
            self.put(to, dict(stack))
        else:
            self.put(source, there)
            self.put(to, stack)
        return {}

    def split(self, source: Json, to: Json, count: int) -> Json:
        stack = self.stack_at(source)
        left = stack["count"] - count
        if left < 0 and self.has("split-too-many-dies"):
            print("panic: negative stack", file=sys.stderr, flush=True)
            os.abort()
        if left < (0 if self.has("split-whole-leaves-zero") else 1) or source == to or (self.at(to) and not self.has("split-overwrites")):
            raise Refusal
        self.put(source, stack | {"count": left + (self.has("split-halves-round-up") and left + 1 == count)})
        self.put(to, stack | {"count": count} | ({"data": {}} if self.has("split-forgets-data") else {}))
        return {}

    def transfer(self, source: Json, container: str) -> Json:
        stack = dict(self.stack_at(source))
        if source["container"] == container and not self.has("transfer-to-its-own-container"):
            raise Refusal
        moved = self.stow(self.bags[container], stack)
        if moved == stack["count"] or (moved and self.has("transfer-drops-the-rest")):
            self.put(source, None)
        elif not self.has("transfer-keeps-the-source"):
            self.put(source, with_count(stack, stack["count"] - moved))
        return {"ok": moved > 0}

    def sort(self, container: str) -> Json:
        bag = self.bags[container]
        stacks = sorted(filter(None, bag), key=lambda stack: stack["item"])
        if self.has("sort-drops-the-last-of-a-full-bag") and len(stacks) == len(bag) > 5:
            stacks.pop()
        bag[:] = [None] * len(bag)
        for stack in stacks:
            twin = next((there for there in bag if self.merges(there, stack)), None)
            if twin and self.has("sort-overfills"):
                twin["count"] += stack["count"]
            else:
                self.stow(bag, stack, self.has("sort-wipes-data"))
        return {}

    def equip(self, source: Json) -> Json:
        stack = self.stack_at(source)
        slot = WORN_ON.get(stack["item"])
        if not slot or (slot == "offhand" and self.worn.get("hand", {}).get("item") == "maul"):
            raise Refusal
        old = self.worn.get(slot)
        self.put(source, None if self.has("equip-destroys-the-worn") else old)
        self.worn[slot] = stack
        if self.has("equip-the-same-item-doubles") and old and old["item"] == stack["item"]:
            self.put(source, dict(stack))
        if stack["item"] == "maul" and "offhand" in self.worn:
            self.stow_all(self.worn.pop("offhand"), self.has("equip-two-hands-in-a-full-bag"))
        return {}

    def unequip(self, slot: str) -> Json:
        if slot not in self.worn:
            raise Refusal
        if self.has("unequip-wears-on-when-partial"):
            moved = self.stow(self.bags["hero"], self.worn[slot])
            self.worn = {name: stack for name, stack in self.worn.items() if name != slot or moved < stack["count"]}
            return {"ok": moved > 0}
        self.stow_all(self.worn.pop(slot), self.has("unequip-into-a-full-bag"))
        return {}

    def craft(self, recipe: str) -> Json:
        inputs, (item, count), cost = RECIPES[recipe]
        bag = self.bags["hero"]
        held = {each: sum(stack["count"] for stack in bag if stack and stack["item"] == each) for each in self.most}
        for items, needed in inputs:
            first = next((stack["count"] for stack in bag if stack and stack["item"] in items), 0)
            is_enough = sum(held[each] for each in items) >= needed
            taken = self.take(bag, items, min(needed, first) if self.has("craft-takes-only-the-first-stack") else needed)
            if not is_enough or (taken < needed and not self.has("craft-one-copy-fills-two-inputs") and not (taken and self.has("craft-takes-only-the-first-stack"))):
                raise Refusal
        if self.coins < cost and not self.has("craft-is-free-for-the-poor"):
            raise Refusal
        self.coins = max(self.coins - cost, 0)
        self.stow_all(self.made(item, count), self.has("craft-into-a-full-bag"))
        return {}

    def buy(self, item: str, count: int) -> Json:
        each = math.ceil(PRICES[item] * 1.5)
        count = min(count, self.coins // each) if self.has("partial-trades") else count
        if self.coins < (each if self.has("buy-on-credit") else each * count):
            raise Refusal
        got = self.stow(self.bags["hero"], self.made(item, count))
        if got < count and not self.has("partial-trades") and not self.has("buy-charges-for-what-did-not-fit"):
            if got or not self.has("buy-refuses-after-charging"):
                raise Refusal
            self.coins -= each * count
            return REFUSED
        paid_for = count if self.has("buy-charges-for-what-did-not-fit") and got else got
        self.coins -= math.ceil(PRICES[item] * 1.5 * got) if self.has("buy-rounds-the-total") else each * paid_for
        return {"ok": got > 0}

    def sell(self, item: str, count: int) -> Json:
        sold = self.take(self.bags["hero"], [item], count)
        if not sold or (sold < count and not self.has("partial-trades") and not self.has("sell-pays-for-missing-copies")):
            raise Refusal
        paid_for = count if self.has("sell-pays-for-missing-copies") else sold
        self.coins += PRICES[item] * sold // 2 if self.has("sell-rounds-the-total") else PRICES[item] // 2 * paid_for
        if self.has("sell-the-worn-one-too"):
            self.worn = {slot: stack for slot, stack in self.worn.items() if stack["item"] != item}
        return {}

    def reload(self) -> Json:
        for bag in self.bags.values():
            if self.has("shuffled-save"):
                bag.reverse()
            if self.has("reload-forgets-the-last-slot"):
                bag[-1] = None
        if self.has("reload-forgets-worn-data"):
            self.worn = {slot: stack | {"data": {}} for slot, stack in self.worn.items()}
        if self.has("reload-reads-zero-coins-as-unset"):
            self.coins = self.coins or 40
        return {}

    def answer(self, request: Json) -> Json:
        saved = json.dumps([self.bags, self.worn, self.coins])
        arguments = {"source" if key == "from" else key: value for key, value in request.items() if key != "verb"}
        try:
            reply: Json = {"ok": True} | getattr(self, request["verb"])(**arguments)
        except Refusal:
            self.bags, self.worn, self.coins = json.loads(saved)
            reply = REFUSED
        except ValueError as error:
            return {"error": str(error)}
        shown = self.bags
        if self.has("plain-lists"):
            for bag in self.bags.values():
                bag.sort(key=lambda stack: stack is None)
            shown = {name: list(filter(None, bag)) for name, bag in self.bags.items()}
        return reply | {"containers": shown, "equipment": self.worn, "coins": self.coins}


def main() -> None:
    game = Game(sys.argv[1:])
    requests, replies = sys.stdin, sys.stdout
    if "SATCHEL_PORT" in os.environ:
        link = socket.create_connection(("127.0.0.1", int(os.environ["SATCHEL_PORT"])))
        requests, replies = link.makefile("r"), link.makefile("w")
    print("The toy game has started.", flush=True)
    for line in requests:
        replies.write(json.dumps(game.answer(json.loads(line))) + "\n")
        replies.flush()


if __name__ == "__main__":
    main()
