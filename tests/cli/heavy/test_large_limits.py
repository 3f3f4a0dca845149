"""The limits that take gigabytes or minutes to reach. Prints the time and peak memory of each run.

From tests/cli: SATCHEL=/path/to/satchel python3 -B -m unittest heavy/test_large_limits.py
"""

import subprocess
import sys

from limit_trials import LimitCase
from support import MIB, SATCHEL, capped

# A child of the test itself would start out with the test's own peak memory.
MEASURE = """
import resource, subprocess, sys, time
started = time.monotonic()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, timeout=600).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"exit {status}, {time.monotonic() - started:.2f} s, {used.ru_utime + used.ru_stime:.2f} s of CPU,",
      f"{used.ru_maxrss >> 10} MiB")
sys.exit(status)
"""


def definitions(key, count, body, before=""):
    return '{%s"%s": {%s}}' % (before, key, ",".join(f'"a{index}":{body}' for index in range(count)))


class MeasuredCase(LimitCase):
    memory = 6144 * MIB

    def attempt(self, name, content, status):
        return self.command(["run", self.write(name, content), "--show", "steps"], status)

    def command(self, arguments, status):
        command = [sys.executable, "-c", MEASURE, SATCHEL, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                              preexec_fn=capped(memory=self.memory))
        print(f"\n{self._testMethodName}: {done.stdout.strip()}", end="", flush=True)
        self.assertEqual(done.returncode, status, done.stderr[:500])
        return done


class LargeLimitTest(MeasuredCase):
    def assert_file_size(self, mebibytes, name, head, row, tail):
        def document(size):
            rows = row * ((size - len(head) - len(tail)) // len(row))
            return (head + rows + tail).ljust(size)

        self.assert_limit(mebibytes * MIB, document, name, f"{mebibytes} MiB")

    def test_json_size(self):
        self.assert_file_size(256, "scene.json", '{"meta": [', '{"item": "potion of healing", "count": 3},\n', "0]}")

    def test_yaml_size(self):
        self.assert_file_size(32, "scene.yaml", "meta:\n", "  - {item: potion of healing, count: 3}\n", "")

    def test_items(self):
        self.assert_limit(100_000, lambda count: definitions("items", count, '{"maxStack": 5}'))

    def test_recipes(self):
        body = '{"inputs": [{"item": "a"}], "outputs": ["a"]}'
        self.assert_limit(100_000, lambda count: definitions("recipes", count, body, '"items": {"a": {}}, '))

    def test_entities(self):
        self.assert_limit(1_000_000, lambda count: definitions("entities", count, '{"health": 5}'))

    def test_slots_in_all(self):
        def bags(slots):
            sizes = [50_000] * (slots // 50_000) + [slots % 50_000]
            return {"entities": {f"a{index}": {"inventory": {"slots": size}} for index, size in enumerate(sizes)}}

        self.assert_limit(20_000_000, bags)

    def test_sets(self):
        body = '{"items": ["a"]}'
        before = '"items": {"a": {"equip": {"slot": "head"}}}, '
        self.assert_limit(100_000, lambda count: definitions("sets", count, body, before))

    def test_loot_tables(self):
        self.assert_limit(100_000, lambda count: definitions("lootTables", count, '{"entries": [{"nothing": true}]}'))
        self.assert_limit(100_000, lambda count: {"lootTables": {"a": {"entries": [{"nothing": True}] * count}}})

    def test_sheet_size(self):
        def scene(size):
            rows = "".join(f"a{index},{'x' * 2670}\n" for index in range(100_000))
            self.write("items.csv", ("ID,Notes\n" + rows).ljust(size))
            return {"sources": [{"file": "items.csv", "id": "{ID}", "fields": {"description": "{Notes}"}}]}

        self.assert_limit(256 * MIB, scene, named="256 MiB")

    def write_recipe(self, name, ingredient):
        recipe = {"type": "crafting_shapeless", "ingredients": [ingredient], "result": {"id": "wall"}}
        self.write(f"pack/data/minecraft/recipe/{name}.json", recipe)
        return {"sources": [{"file": "pack", "format": "minecraft"}]}

    def test_files_of_a_pack(self):
        def pack(files):
            for index in range(files - 1):
                self.write(f"pack/data/minecraft/tags/item/t{index}.json", {"values": ["stone"]})
            return self.write_recipe("wall", "#t0")

        self.assert_limit(200_000, pack)

    def test_members_of_a_packs_tags(self):
        def pack(members):
            # The inner tag's 10,000 count once by themselves, and once for each time that it is named.
            tags = "pack/data/minecraft/tags/item"
            self.write(f"{tags}/inner.json", {"values": [f"a{index}" for index in range(10_000)]})
            self.write(f"{tags}/outer.json", {"values": ["#inner"] * 499 + ["a0"] * (members - 5_000_000)})
            return self.write_recipe("wall", "#outer")

        self.assert_limit(5_000_000, pack)

    def test_tasks_in_a_file(self):
        def task_file(count):
            self.write("base.json", {"entities": {"hero": {"character": {}}}, "goal": "dead hero"})
            return ["eval", self.write("t.jsonl", "{}\n" * count), "--scene", "base.json", "--agent", "random",
                    "--shard", "1/1000000"]

        self.assert_command_limit(10_000_000, task_file)


class SearchLimitTest(MeasuredCase):
    memory = 1024 * MIB

    def mine(self, sorts):
        """Digging never ends, the gem is never cut, and the hook keeps the solver from seeing that."""
        return self.write("mine.json", {
            "items": {"ore": {"maxStack": 1_000_000}, "gem": {}},
            "recipes": {"dig": {"outputs": ["ore"]},
                        "cut": {"outputs": ["gem"], "requires": "count ore == 1 and count ore == 2"}},
            "entities": {"hero": {"character": {}, "hooks": {"change": ["sort"] * sorts}}},
            "goal": "has gem"})

    def test_steps_in_a_plan(self):
        scene = self.write("smelter.json", {
            "items": {"ore": {"maxStack": 1_000_000}, "bar": {"maxStack": 1000}},
            "recipes": {"dig": {"outputs": ["ore"]},
                        "smelt": {"inputs": [{"item": "ore", "count": 1000}], "outputs": ["bar"]}},
            "entities": {"hero": {"character": {}}}})
        # The bars take 999,999 steps.
        self.command(["solve", scene, "--goal", "count bar >= 999 and count ore >= 1"], 0)
        self.command(["solve", scene, "--goal", "count bar >= 999 and count ore >= 2"], 3)

    def test_states(self):
        self.assertIn("limit of states", self.command(["solve", self.mine(sorts=1)], 3).stderr)
        self.command(["audit", "mine.json", "--timeout", "1000000"], 3)

    def test_time(self):
        self.assertIn("limit of time", self.command(["solve", self.mine(sorts=100_000)], 3).stderr)
        self.command(["audit", "mine.json"], 3)
