"""The limits that are cheap to reach. heavy/ has the others."""

from limit_trials import LimitCase
from support import MIB


def nested(depth):
    return "[" * depth + "]" * depth


class DocumentTest(LimitCase):
    def test_nesting(self):
        for name in ("scene.json", "scene.yaml"):
            self.assert_limit(64, lambda depth: '{"meta": %s}' % nested(depth - 1), name)
            self.assertIn("64", self.attempt(name, nested(200_000), 2).stderr)

    def test_include_depth(self):
        def chain(depth):
            for level in range(1, depth + 1):
                self.write(f"{level}.json", {"include": [f"{level + 1}.json"] if level < depth else []})
            return {"include": ["1.json"]}

        self.assert_limit(64, chain)

    def test_an_alias_bomb_or_cycle(self):
        levels = "".join(f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
        self.assertIn("1000000", self.attempt("scene.yaml", "meta:\n  a0: &a0 x\n" + levels, 2).stderr)
        self.attempt("scene.yaml", "meta: &a [*a]", 2)

    def test_nodes_that_aliases_add(self):
        def aliases(nodes):
            uses = ["*list"] * (nodes // 1000) + ["*one"] * (nodes % 1000)
            return f"meta: [&one x, &list [{'x, ' * 999}], {', '.join(uses)}]"

        self.assert_limit(1_000_000, aliases, "scene.yaml")

    def test_a_file_that_is_too_large_is_not_read(self):
        for name, size in (("big.json", 256), ("big.yaml", 32)):
            with open(self.folder / name, "wb") as sparse:
                sparse.truncate(size * MIB + 1)
            self.assertIn(f"{size} MiB", self.satchel("run", name, status=2).stderr)


class DefinitionTest(LimitCase):
    def test_ids_and_names(self):
        self.assert_limit(64, lambda length: {"entities": {"a" * length: {}}})
        self.assert_limit(120, lambda length: {"items": {"é" * length: {}}})
        self.assert_limit(120, lambda length: {"items": {"a": {"name": "é" * length}}})

    def test_item_fields(self):
        for field, limit in (("maxStack", 1_000_000), ("width", 32), ("height", 32), ("weight", 1_000_000)):
            self.assert_limit(limit, lambda size: {"items": {"a": {field: size}}})

    def test_container_sizes(self):
        self.assert_limit(65_536, lambda size: {"entities": {"a": {"inventory": {"slots": size}}}})
        self.assert_limit(65_536, lambda size: {"entities": {"a": {"inventory": {"slots": [None] * size}}}})
        self.assert_limit(32, lambda size: {"entities": {"a": {"inventory": {"grid": {"rows": size}}}}})
        self.assert_limit(10**9, lambda size: {"entities": {"a": {"inventory": {"maxWeight": size}}}})

    def test_recipe_inputs(self):
        self.assert_limit(64, lambda size: {
            "items": {"a": {}}, "recipes": {"a": {"inputs": [{"item": "a"}] * size, "outputs": ["a"]}}})

    def test_the_count_of_a_stack(self):
        self.assert_limit(1_000_000, lambda count: {
            "items": {"a": {"maxStack": 1_000_000}}, "entities": {"pile": {"loot": {"item": "a", "count": count}}}})

    def test_containers_within_containers(self):
        def boxes(depth):
            # Level 0 is within nothing.
            inside = lambda level: [{"entity": f"box{level + 1}"}] if level < depth else []
            return {"items": {"box": {}}, "entities": {
                f"box{level}": {"item": "box", "inventory": {"contents": inside(level)}} for level in range(depth + 1)}}

        self.assert_limit(64, boxes)


class StepTest(LimitCase):
    def test_counts_and_waits(self):
        for step, limit in (("add coin {}", 1_000_000), ("craft crown {}", 1000), ("wait {}", 1_000_000),
                            ("resize {}", 65_536)):
            self.assert_limit(limit, step.format, "steps.txt")

    def test_a_count_times_a_batch(self):
        self.assert_limit(1000, lambda count: {
            "include": ["game.yaml"], "script": ["craft mint 1000"],
            "recipes": {"mint": {"inputs": [{"item": "gem", "count": count}], "outputs": ["coin"]}}}, named=1_000_000)

    def test_the_text_of_a_step(self):
        self.assert_limit(MIB, lambda size: "say ".ljust(size, "x") + "\n", "steps.txt", named="1 MiB")

    def test_the_data_of_a_stack(self):
        self.assert_limit(64 * 1024, lambda size: 'add gem data={"a":"%s"}' % ("x" * (size - 8)), "steps.txt", "64 KiB")
        self.assert_limit(64, lambda depth: 'add gem data={"a":%s}' % nested(depth - 1), "steps.txt")

    def test_a_snapshot_of_the_deepest_data_loads_or_is_not_written(self):
        step = 'add gem data={"a":%s}' % nested(63)
        if self.satchel("run", "game.yaml", "-e", step, "--snapshot", "world.json", status=None).returncode == 0:
            self.assertEqual(self.hash_of("world.json"), self.hash_of("game.yaml", "-e", step))

    def test_hook_depth(self):
        def chain(depth):
            hooks = lambda level: {"open": [f"open box{level + 1}" if level < depth else "say last"]}
            boxes = {f"box{level}": {"container": {}, "hooks": hooks(level)} for level in range(1, depth + 1)}
            return {"entities": {"hero": {"character": {}}, **boxes}, "script": ["open box1"]}

        self.assert_limit(16, chain)

    def test_hook_steps(self):
        def hooks(steps):
            # The outer hook takes 1,000 steps, each of which sets off 999 more.
            outer = ["hit drum"] * 1000 + ["hand"] * (steps - 1_000_000)
            return {"script": ["open box"], "entities": {
                "hero": {"character": {}}, "box": {"container": {}, "hooks": {"open": outer}},
                "drum": {"health": 5000, "hooks": {"hit": ["hand"] * 999}}}}

        self.assert_limit(1_000_000, hooks)
