"""run, dump and tree."""

import json

import yaml_core
from support import IS_SANITIZED, MIB, CliTest, Lines, each, json_lines, peak_memory

AWKWARD = {"no": "no", "n": "123", "t": "true", "e": "", "c": "a: b # c", "l": "é\n\"\u2028", "x": [1e-7, {}, []]}
STEPS = each("add potion 3", "use potion", "go down", f"add gem data={json.dumps(AWKWARD)}", "look", "hand")


class FormatTest(CliTest):
    def in_every_format(self, *arguments, status=0):
        printed = {
            name: self.satchel("run", "game.yaml", *arguments, "--format", name, status=status).stdout
            for name in ("json", "jsonl", "yaml")
        }
        document = json.loads(printed["json"])
        *steps, rest = json_lines(printed["jsonl"])
        self.assertEqual({"steps": steps, **rest}, document)
        self.assertEqual(yaml_core.load(printed["yaml"]), document)
        return document

    def test_formats_carry_the_same_data(self):
        document = self.in_every_format(*STEPS)
        self.assertEqual(list(document), ["steps", "state", "tree"])
        self.assertEqual(document["state"]["entities"]["hero"]["inventory"]["slots"][1]["data"], AWKWARD)

    def test_no_steps_are_an_empty_list(self):
        self.assertEqual(self.in_every_format()["steps"], [])

    def test_the_document_is_whole_after_an_error(self):
        for bad in ("add potoin", "dance", 'add "potion', "add potion 0", "say \udcff"):
            with self.subTest(ascii(bad)):
                document = self.in_every_format(*each("add coin", bad, "add gem"), status=2)
                self.assertEqual([step["ok"] for step in document["steps"]], [True, False])
                self.assertIn("error", document["steps"][-1])

    def test_dump_and_tree_print_their_part_of_run(self):
        document = self.data("run", "game.yaml", *STEPS)
        text = self.satchel("run", "game.yaml", *STEPS).stdout
        for command, part in (("dump", "state"), ("tree", "tree")):
            self.assertEqual(self.data(command, "game.yaml", *STEPS), document[part])
            in_yaml = self.satchel(command, "game.yaml", *STEPS, "--format", "yaml").stdout
            self.assertEqual(yaml_core.load(in_yaml), document[part])
            self.assertIn(self.satchel(command, "game.yaml", *STEPS).stdout, text)

    def test_text_is_fit_for_a_golden(self):
        done = self.satchel("run", self.folder / "game.yaml", *STEPS)
        self.assertEqual(done.stderr, "")
        self.assertTrue(done.stdout.endswith("\n"))
        self.assertNotRegex(done.stdout, r"[ \t]\n|\r|\x1b|game\.yaml")

    def test_show_picks_parts_and_overrides_the_scene(self):
        self.write("brief.yaml", "include: [game.yaml]\nshow: [tree]\n")
        self.assertEqual(list(self.data("run", "brief.yaml")), ["tree"])
        self.assertEqual(list(self.data("run", "brief.yaml", "--show", "state,steps")), ["steps", "state"])
        text = self.satchel("run", "game.yaml", "--show", "steps", "-e", "go down").stdout
        self.assertEqual(text, "> go down\n  refused locked\n")

    def test_only_explain_shows_messages(self):
        message = self.data("run", "game.yaml", "-e", "go down")["steps"][0]["message"]
        self.assertNotIn(message, self.satchel("run", "game.yaml", "-e", "go down").stdout)
        self.assertIn(message, self.satchel("run", "game.yaml", "-e", "go down", "--explain").stdout)


class ScriptTest(CliTest):
    def test_the_scene_runs_first_then_the_script_then_each_e(self):
        self.write("scenario.yaml", "include: [game.yaml]\nscript: add coin 1\n")
        scripts = {"a.txt": "# two\n\nadd coin 2", "a.yaml": "- add coin 2\n", "-": None,
                   "a.json": [{"verb": "add", "item": "coin", "count": 2}]}
        for name, content in scripts.items():
            with self.subTest(name):
                script = self.write(name, content) if content else name
                document = self.data("run", "scenario.yaml", "-e", "add coin 3", script, stdin="add coin 2\n")
                self.assertEqual([step["count"] for step in document["steps"]], [1, 2, 3])

    def test_exit_statuses(self):
        for status, arguments in (
            (0, each("go down")),
            (1, each("expect has gem", "add gem")),
            (2, each("expect has gem", "dance")),
            (0, each("try add nothing", "expect refused unknown-item")),
            (1, ["--strict", *each("go down")]),
            (1, ["--strict", *each("go down", "add gem", "expect ok")]),
            (1, ["--strict", *each("go down", "go down", "expect refused")]),
            (0, ["--strict", *each("go down", "expect refused locked")]),
            (0, ["--strict", *each("go down", "expect not has gem", "expect refused")]),
            (0, ["--strict", *each("can go down")]),
        ):
            for command in ("run", "dump", "tree"):
                with self.subTest(command=command, arguments=arguments):
                    done = self.satchel(command, "game.yaml", *arguments, status=status)
                    self.assertEqual(bool(done.stderr), status != 0)

    def test_an_error_gives_its_line(self):
        self.write("steps.txt", "add coin\n\nadd potoin\n")
        self.assertRegex(self.satchel("run", "game.yaml", "steps.txt", status=2).stderr, r"^steps.txt:3:.*potion")
        self.write("s.yaml", "include: [game.yaml]\nscript: |\n  add coin\n  # note\n  add potoin\n")
        self.assertRegex(self.satchel("run", "s.yaml", status=2).stderr, r"^s.yaml:5:3: ")

    def test_nothing_is_saved_after_an_error(self):
        for steps in (each("add coin", "dance"), each("begin", "add coin"), ["missing.txt"]):
            self.satchel("run", "game.yaml", *steps, "--save", "a.json", "--snapshot", "b.json", status=2)
            self.assertFalse(self.exists("a.json") or self.exists("b.json"))

    def test_a_script_that_ends_inside_a_transaction_is_undone(self):
        done = self.satchel("dump", "game.yaml", *each("begin", "add coin"), "--format", "json", status=2)
        self.assertIn("transaction", done.stderr)
        self.assertEqual(json.loads(done.stdout)["hash"], self.hash_of("game.yaml"))

    def test_as_picks_the_default_actor(self):
        step = self.data("run", "game.yaml", "--as", "chest", "-e", "add coin")["steps"][0]
        self.assertEqual(step["changes"][0]["entity"], "chest")
        self.assertEqual(self.data("tree", "game.yaml", "--as", "Chest")[0]["id"], "chest")
        self.assertIn("chest", self.satchel("run", "game.yaml", "--as", "chets", status=2).stderr)

    def test_saves_and_snapshots_load_back_in_either_format(self):
        for kind in ("json", "yaml"):
            expected = self.hash_of("game.yaml", *STEPS, "--save", f"s.{kind}", "--snapshot", f"w.{kind}")
            self.assertEqual(self.hash_of("game.yaml", "--load", f"s.{kind}"), expected)
            self.assertEqual(self.hash_of(f"w.{kind}"), expected)

    def test_steps_stream_in_flat_memory(self):
        process = self.start("run", "game.yaml", "-", "--format", "jsonl")
        lines = Lines(process.stdout)

        def play(rounds):
            for _ in range(rounds):
                process.stdin.write(b"add coin\nremove coin\n" * 50)
                process.stdin.flush()
                self.assertTrue(all(lines.next() for _ in range(100)))
            return peak_memory(process)

        warm = play(50)
        self.assertTrue(play(600) - warm < 2 * MIB or IS_SANITIZED)


class UsageTest(CliTest):
    def test_bad_usage_exits_2_and_names_the_cause(self):
        for line, cause in {
            "": "Usage", "rnu game.yaml": "run", "run": "SCENE", "run missing.yaml": "missing.yaml",
            "run .": "irectory", "run game.yaml --frmat json": "--frmat", "run game.yaml --format xml": "xml",
            "run game.yaml --show stpes": "stpes", "run game.yaml -e": "-e", "run game.yaml a b": "b",
            "run game.yaml --load missing.json": "missing.json", "run --save= game.yaml": "--save",
            "run game.yaml --load game.yaml": "save", "test --jobs -1": "--jobs", "test --jobs x": "--jobs",
            "test --shard 0/2": "--shard", "test --shard 3/2": "--shard", "test --shard 1": "--shard",
            "test --shard 1/0": "--shard", "fuzz game.yaml --steps -1": "--steps",
            "fuzz game.yaml --seed 1.5": "--seed", "solve game.yaml --timeout nan": "--timeout",
            "solve game.yaml --max-states -1": "--max-states", "diff game.yaml": "B", "check": "FILE",
            "room game.yaml": "--socket", "completion fish": "bash", "join nowhere.sock ana": "nowhere.sock",
        }.items():
            with self.subTest(line):
                done = self.satchel(*line.split(), status=2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_no_option_overwrites_a_file_that_was_read(self):
        self.write("scenario.yaml", "include: [game.yaml]\n")
        self.write("steps.txt", "add coin\n")
        for line in (
            "run game.yaml --save game.yaml", "run game.yaml --snapshot ./game.yaml",
            "serve game.yaml --record game.yaml", "play scenario.yaml --record game.yaml",
            "run scenario.yaml --save game.yaml", "run game.yaml steps.txt --save steps.txt",
        ):
            with self.subTest(line):
                before = {name: self.read(name) for name in ("game.yaml", "steps.txt")}
                status = self.satchel(*line.split(), status=None).returncode
                changed = [name for name in before if self.read(name) != before[name]]
                for name in changed:
                    self.write(name, before[name])
                self.assertEqual((status, changed), (2, []))

    def test_a_save_that_cannot_be_written_exits_2(self):
        self.assertIn("no/s.json", self.satchel("run", "game.yaml", "--save", "no/s.json", status=2).stderr)
