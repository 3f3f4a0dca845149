"""solve and fuzz."""

from support import PLAN, CliTest, each, json_lines


class SolveTest(CliTest):
    def test_the_plan_is_shortest_and_replays_for_a_player(self):
        plan = self.satchel("solve", "game.yaml").stdout
        self.assertEqual(len(plan.splitlines()), len(PLAN))
        self.satchel("run", "game.yaml", "-", "--strict", "-e", "expect has gem", stdin=plan)
        self.assertTrue(json_lines(self.satchel("serve", "game.yaml", "--player", stdin=plan).stdout)[-1]["done"])

    def test_it_starts_from_the_script_and_the_save(self):
        self.write("s.yaml", "include: [game.yaml]\nscript: [add coin 3, add potion 2]")
        self.satchel("run", "game.yaml", *each("add key"), "--save", "save.json")
        goal, scene = "has crown and health == 100", ["s.yaml", "--load", "save.json"]
        plan = self.satchel("solve", *scene, "--goal", goal).stdout
        self.satchel("run", *scene, "-", "--strict", "-e", f"expect {goal}", stdin=plan)

    def test_exit_statuses(self):
        for status, options in ((0, ["--goal", "at hall"]), (1, ["--goal", "has crown"]), (2, ["--goal", "has"]),
                                (2, ["--goal", "has crwon"]), (3, ["--max-states", 2])):
            with self.subTest(options):
                done = self.satchel("solve", "game.yaml", *options, status=status)
                self.assertEqual((done.stdout, bool(done.stderr)), ("", status != 0))
        self.assertIn("--goal", self.satchel("solve", self.write("s.yaml", "entities: {a: }"), status=2).stderr)

    def test_the_timeout_holds_and_the_message_names_the_obstacle(self):
        hero = "{inventory: {contents: [{item: ore, count: 99}]}, hooks: {change: [sort]}}"
        self.write("s.yaml", f"items: {{ore: {{maxStack: 99}}}}\nentities: {{hero: {hero}}}")
        options = ["s.yaml", "--goal", "count ore == 1 and count ore == 2", "--max-states", 10**12, "--timeout", 0.2]
        self.assertRegex(self.satchel("solve", *options, status=3).stderr, 'limit of time.*--timeout.*"sort"')
        self.assertEqual(self.data("solve", *options, status=3)["limit"], "time")

    def test_a_long_chain_of_hooks(self):
        boxes = {f"box{n}": {"container": {}, "hooks": {"open": [f"open box{n + 1}"]}} for n in range(12_000)}
        entities = {"hero": {"character": {}}, **boxes, "box12000": {"container": {}}}
        self.write("s.json", {"items": {"gem": {}}, "entities": entities})
        self.satchel("solve", "s.json", "--goal", "has gem", status=1)


class FuzzTest(CliTest):
    def test_a_sound_scene_passes(self):
        self.satchel("fuzz", "game.yaml", "--steps", 500, "--invariant", "count gem <= 1", "--invariant", "health > 0")

    def test_a_failure_is_shrunk_repeatable_and_replays(self):
        for seed in range(4):
            arguments = ["fuzz", "game.yaml", "--seed", seed, "--invariant", "health > 0", "--invariant", "not has gem"]
            script = self.satchel(*arguments, status=1).stdout
            self.assertEqual(self.satchel(*arguments, status=1).stdout, script)
            self.assertEqual(script.splitlines()[len(PLAN):], ["expect not has gem"])
            steps = self.data("run", "game.yaml", "-", stdin=script, status=1)["steps"]
            self.assertEqual([step["ok"] for step in steps], [True] * len(PLAN) + [False])

    def test_an_invariant_that_is_false_at_the_start(self):
        done = self.satchel("fuzz", "game.yaml", "--invariant", "has gem", status=1)
        self.assertEqual(done.stdout, "expect has gem\n")

    def test_a_bad_invariant_is_bad_usage(self):
        self.assertIn("--invariant", self.satchel("fuzz", "game.yaml", "--invariant", "has gme", status=2).stderr)
