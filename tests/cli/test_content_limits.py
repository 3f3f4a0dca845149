"""The limits of sources, shops, loot, audits, balance, `verify` and tasks that are cheap to reach. heavy/ has the others."""

import json
import sys

from limit_trials import LimitCase
from support import MIB, capped, json_lines

SHEET = {"sources": [{"file": "items.csv", "id": "{ID}", "fields": {"maxStack": "{Stack}"}}]}
TASK = {"items": {"key": {}}, "entities": {"hero": {"character": {}}, "pile": {"loot": "key"}}, "goal": "has key"}


def with_table(**table):
    return {"items": {"a": {}}, "lootTables": {"t": {"entries": [{"item": "a"}], **table}}}


class SourceTest(LimitCase):
    def scene_of(self, sheet):
        self.write("items.csv", sheet)
        return SHEET

    def test_columns(self):
        self.assert_limit(16_384, lambda count: self.scene_of("ID,Stack" + ",x" * (count - 2) + "\na,5\n"))

    def test_rows_above_the_header(self):
        self.assert_limit(1000, lambda count: self.scene_of("Notes\n" * count + "ID,Stack\na,5\n"))

    def test_import_finds_a_header_as_far_down_as_a_source_does(self):
        self.write("items.csv", "Notes\n" * 1000 + "ID,Max Stack\na,5\n")
        self.satchel("import", "items.csv", "-o", "made.yaml")
        self.assertIn("a ×5", self.satchel("dump", "made.yaml", "-e", "add a 5").stdout)

    def test_tables_that_import_takes(self):
        def tables(count):
            rows = {f"kind{n}": [{"id": f"a{n}", "maxStack": 2}, {"id": f"b{n}", "maxStack": 3}] for n in range(count)}
            return ["import", self.write("rows.json", rows)]

        self.assert_command_limit(64, tables)

    def test_tags_within_tags(self):
        def chain(depth):
            for level in range(1, depth + 1):
                member = f"#t{level + 1}" if level < depth else "stone"
                self.write(f"pack/data/minecraft/tags/item/t{level}.json", {"values": [member]})
            recipe = {"type": "crafting_shapeless", "ingredients": ["#t1"], "result": {"id": "wall"}}
            self.write("pack/data/minecraft/recipe/wall.json", recipe)
            return {"sources": [{"file": "pack", "format": "minecraft"}]}

        self.assert_limit(64, chain)

    def test_the_batch_that_makes_fractions_whole(self):
        def recipe(batch):
            self.write("recipes.csv", f"ID,Acid\nmix,{1 / batch:.15g}\n")
            fields = {"inputs": [{"item": "acid", "count": "{Acid}"}], "outputs": ["acid"]}
            return {"items": {"acid": {}}, "sources": [{"file": "recipes.csv", "into": "recipes", "id": "{ID}", "fields": fields}]}

        self.assert_limit(10_000, recipe)

    def pack_with_filter(self, blocks):
        self.write("pack/pack.mcmeta", {"pack": {"pack_format": 48}, "filter": {"block": blocks}})
        self.write("pack/data/minecraft/recipe/wall.json", {"type": "crafting_shapeless", "ingredients": ["stone"], "result": {"id": "wall"}})
        return {"sources": [{"file": "pack", "format": "minecraft"}]}

    def test_a_packs_filter(self):
        self.assert_limit(5000, lambda count: self.pack_with_filter([{"path": f"gone{n}"} for n in range(count)]))
        self.assert_limit(1000, lambda size: self.pack_with_filter([{"path": "a" * size}]))

    def test_rpg_makers_equipment_types(self):
        def project(count):
            self.write("System.json", {"equipTypes": ["", *(f"Slot {n}" for n in range(count))]})
            self.write("Armors.json", [None, {"id": 1, "name": "Cap", "etypeId": count, "price": 1}])
            return {"sources": [{"file": "Armors.json", "format": "rpg-maker"}]}

        self.assert_limit(1000, project)

    def test_values_that_sub_resources_add(self):
        def resource(uses):
            # Each use adds a map with a list of 998 numbers, which makes 1,000 values.
            shared = f"[sub_resource id=1]\nnumbers = {[0] * 998}\n"
            self.write("a.tres", f"[gd_resource]\n{shared}[resource]\nuses = [{'SubResource(1),' * uses}]\n")
            return {"sources": [{"file": "a.tres", "id": "{$file}"}]}

        # The limit is on what is added beyond the 2,000 or so values that the file spells out.
        self.assert_limit(1003, resource, named=1_000_000)


class VerifyTest(LimitCase):
    def game(self, reply_bytes=0, log_bytes=0):
        """Prints a log of this size and a reply of this size to `start`, and then adds one item."""
        self.write("game.py", f"""
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    reply = {{"ok": True, "verbs": ["add"], "containers": {{name: [] for name in request.get("containers", [])}}}}
    if request["verb"] == "start":
        sys.stdout.write(("x" * 1023 + "\\n") * ({log_bytes} // 1024))
        print(json.dumps(reply).ljust({reply_bytes}), flush=True)
    else:
        print(json.dumps({{"ok": True, "containers": {{"hero": [{{"item": "a", "count": 1}}], "chest": []}}, "count": 1}}), flush=True)
""")
        return f"{sys.executable} game.py"

    def verify(self, slots=8, **sizes):
        bags = {"hero": {"inventory": {"slots": slots // 2}}, "chest": {"holder": {}, "inventory": {"slots": slots - slots // 2}}}
        scene = self.write("s.json", {"items": {"a": {}}, "entities": bags, "player": "hero"})
        return ["verify", scene, self.write("steps.txt", "add a 1 to hero\n"), "--game", self.game(**sizes)]

    def test_slots(self):
        self.assert_command_limit(100_000, self.verify)

    def test_a_reply(self):
        self.assert_command_limit(8 * MIB, lambda size: self.verify(reply_bytes=size), named="8 MiB")

    def test_the_log_before_a_reply(self):
        # The reply counts too, so the largest log is one line short of 64 MiB.
        self.assert_command_limit(65_535, lambda lines: self.verify(log_bytes=lines * 1024), named="64 MiB")


class GameRuleTest(LimitCase):
    def test_aliases_and_recipe_outputs(self):
        self.assert_limit(120, lambda length: {"warnings": "error", "items": {"a": {"aliases": ["é" * length]}}})
        self.assert_limit(64, lambda size: {"items": {"a": {}}, "recipes": {"a": {"outputs": ["a"] * size}}})

    def test_seeds_and_prices(self):
        self.assert_limit(2**53 - 1, lambda seed: {"seed": seed})
        self.assert_limit(2**53 - 1, lambda price: {"warnings": "error", "items": {"a": {"price": price}}})
        for key in ("markup", "buyback"):
            self.assert_limit(1_000_000, lambda factor, key=key: {"entities": {"a": {"shop": {key: factor}}}})

    def test_the_size_of_a_roll(self):
        self.assert_limit(1_000_000, lambda rolls: with_table(rolls=rolls))
        self.assert_limit(1_000_000, lambda count: with_table(entries=[{"item": "a", "count": count}]))
        heap = [{"item": "a", "count": 1_000_000}]
        self.assert_limit(100, lambda rolls: with_table(rolls=rolls, entries=heap), named=100_000_000)

    def test_tables_within_tables(self):
        def chain(depth):
            tables = {f"t{level}": {"entries": [{"table": f"t{level + 1}"}]} for level in range(1, depth)}
            return {"lootTables": {**tables, f"t{depth}": {"entries": [{"nothing": True}]}}}

        self.assert_limit(64, chain)

    def test_components_that_require_components(self):
        def chain(depth):
            components = {f"c{level}": {"requires": [f"c{level + 1}"]} for level in range(1, depth)}
            return {"components": {**components, f"c{depth}": {}}, "entities": {"a": {"c1": {}}}}

        self.assert_limit(64, chain)

    def test_the_ids_of_loot_tables_and_sets(self):
        self.assert_limit(120, lambda length: {"lootTables": {"é" * length: {"entries": []}}})
        self.assert_limit(120, lambda length: {"items": {"a": {"equip": {"slot": "head"}}}, "sets": {"é" * length: {"items": ["a"]}}})

    def test_slots_that_best_fills(self):
        def best(count):
            items = {f"a{n}": {"equip": {"slot": f"slot{n}", "modifiers": {"might": {"flat": 1}}}} for n in range(count)}
            hero = {"character": {}, "equipment": {"slots": [f"slot{n}" for n in range(count)]}}
            return {"items": items, "entities": {"hero": hero}, "script": "best might"}

        self.assert_limit(256, best)

    def test_steps_in_the_script_of_a_loop(self):
        def audit(steps):
            # It buys, crafts, and sells each gem by itself.
            cut = {"inputs": ["ore"], "outputs": [{"item": "gem", "count": steps - 2}]}
            return ["audit", "--only", "endless", self.write("s.json", {
                "items": {"ore": {"price": 1}, "gem": {"price": 4, "maxStack": 1}}, "recipes": {"cut": cut},
                "entities": {"hero": {"character": {}, "wallet": {}}, "smith": {"shop": {"endless": ["ore"]}}}})]

        self.assertIn("1 finding, 0 undecided", self.command(audit(2000), 1).stdout)
        self.assertIn("0 findings, 1 undecided", self.command(audit(2001), 3).stdout)


class AgentTest(LimitCase):
    def test_phrases(self):
        self.assert_limit(1000, lambda count: {"phrases": {f"word{n}": "look" for n in range(count)}})
        self.assert_limit(48, lambda count: {"phrases": {"please " * (count - 1) + "peer": "look"}})
        self.assert_limit(4, lambda count: {"phrases": {"mix " + " and ".join("ABCDE"[:count]): "look"}})

    def test_a_tasks_keys(self):
        self.assert_limit(1000, lambda count: {**TASK, "task": {"milestones": ["has key"] * count}})
        self.assert_limit(1_000_000, lambda count: {**TASK, "task": {"maxSteps": count}})

    def test_words_that_are_read_loosely(self):
        self.write("scene.json", {**TASK, "phrases": {"now " * 46 + "fetch THING": "take THING"}})
        for thing, expected in (("key", "take key"), ("the key", None)):
            reply = self.satchel("serve", "scene.json", "--player", stdin="now " * 46 + f"fetch {thing}\n")
            self.assertEqual(json_lines(reply.stdout)[0].get("read"), expected)

    def test_the_length_of_a_generated_task(self):
        self.assert_command_limit(40, lambda most: ["tasks", "--count", 1, "--length", f"3-{most}"])

    def test_the_length_of_a_hard_task(self):
        self.assert_command_limit(24, lambda most: ["tasks", "--tier", "hard", "--count", 1, "--length", f"8-{most}"])
        self.assertIn("8", self.command(["tasks", "--tier", "hard", "--length", "7-12"], 2).stderr)

    def test_names_in_the_usage_of_a_play(self):
        self.write("t.jsonl", TASK)
        for count, outcome in ((100, "won"), (101, "agent-error")):
            self.write("answer.json", {"step": "take key", "usage": {f"n{n}": 1 for n in range(count)}})
            self.command(["eval", "t.jsonl", "--agent", "read -r turn; cat answer.json; echo", "--out", f"{count}.jsonl"], None)
            self.assertEqual(json_lines(self.read(f"{count}.jsonl"))[0]["outcome"], outcome)

    def test_a_tasks_line(self):
        def task_file(size):
            padding = "x" * (size - len(json.dumps({**TASK, "meta": ""})))
            return ["eval", self.write("t.jsonl", {**TASK, "meta": padding}), "--agent", "oracle"]

        self.assert_command_limit(8 * MIB, task_file, named="8 MiB")

    def test_an_agents_answer(self):
        self.write("t.jsonl", TASK)
        self.write("agent.py", "import sys\nfor _ in sys.stdin: print('take key'.ljust(int(sys.argv[1])), flush=True)")
        for size, outcome in ((MIB, "won"), (MIB + 1, "agent-error")):
            self.satchel("eval", "t.jsonl", "--agent", f"{sys.executable} agent.py {size}", "--out", f"{size}.jsonl",
                         preexec_fn=capped(memory=self.memory))
            self.assertEqual(json_lines(self.read(f"{size}.jsonl"))[0]["outcome"], outcome)
