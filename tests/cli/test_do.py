"""satchel do."""

import json

from support import PATIENCE, CliTest, each, json_lines


class DoTest(CliTest):
    def setUp(self):
        super().setUp()
        self.snapshot("add potion 3")

    def do(self, *words, status=0):
        return self.satchel("do", "world.json", *words, status=status)

    def test_parallel_calls_lose_nothing(self):
        calls = [self.start("do", "world.json", "add", "coin", stdin=None) for _ in range(100)]
        self.assertEqual({call.wait(PATIENCE) for call in calls}, {0})
        self.assertEqual(self.do("count", "coin").stdout, "100\n")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"game.yaml", "world.json"})

    def test_no_command_prints_a_control_character(self):
        odd = "\x1b[31m\x07\r\x9b\u2028"
        npc = {"description": odd, "tags": ["t"], "container": {}, "hooks": {"open": [{"verb": "refuse", "reason": "no", "text": odd}]}}
        self.write("odd.json", {"items": {"gem": {"description": odd}}, "entities": {"hero": {"character": {}}, "npc": npc}})
        self.satchel("run", "odd.json", "-e", "add gem", "--snapshot", "world.json")
        for words in (["do", "world.json", "look", "npc"], ["do", "world.json", "look", "gem"], ["do", "world.json", "open", "npc"],
                      ["run", "world.json", "--explain", "-e", "open npc"], ["check", f"missing{odd}.yaml"]):
            with self.subTest(words):
                done = self.satchel(*words, status=None)
                self.assertIn("\\u001b[31m", done.stdout + done.stderr)
                self.assertFalse(set(odd[:1] + odd[5:]) & set(done.stdout + done.stderr))

    def test_no_output_replaces_another_scene(self):
        self.write("other.yaml", "items: {gem: {}}\n")
        for words in (["run", "--save"], ["run", "--snapshot"], ["play", "--record"], ["audit", "--junit"], ["report", "-o"]):
            with self.subTest(words):
                self.assertIn("is a scene", self.satchel(words[0], "game.yaml", words[1], "other.yaml", status=2).stderr)
                self.assertEqual(self.read("other.yaml"), "items: {gem: {}}\n")

    def test_two_dashes_end_the_options(self):
        self.assertEqual(self.do("--", "count", "potion").stdout, "3\n")

    def test_one_call_a_step_equals_one_run(self):
        steps = ["use potion", "wait 1.5", "drop potion 1", "add boots", "wear boots", "drop potion", "wait 0.25"]
        for step in steps:
            self.do(*step.split())
        self.assertEqual(self.data("dump", "world.json"), self.data("dump", "game.yaml", *each("add potion 3", *steps)))

    def test_several_steps_are_all_or_nothing(self):
        before = self.read("world.json")
        for last, status in (("go down", 1), ("expect has gem", 1), ("has gem", 1), ("dance", 2), ("begin", 2)):
            with self.subTest(last):
                self.do(*each("add coin", last), status=status)
                self.assertEqual(self.read("world.json"), before)
        self.do(*each("begin", "add coin", "commit", "add coin"))
        self.assertEqual(self.do("count coin").stdout, "2\n")

    def test_each_reply_ends_its_line(self):
        self.assertEqual(self.do(*each("add coin", "count coin")).stdout.splitlines()[-1], "1")
        self.assertTrue(self.do("add coin").stdout.endswith("\n"))

    def test_questions_print_bare_values_and_write_nothing(self):
        before = (self.folder / "world.json").stat()
        self.assertEqual(self.do("count", "Potion", "of", "healing").stdout, "3\n")
        self.assertEqual(self.do("has", "potion").stdout, "true\n")
        self.assertEqual(self.do("has", "gem", status=1).stdout, "false\n")
        self.assertEqual(self.do("hash").stdout, self.hash_of("world.json") + "\n")
        self.assertEqual(json.loads(self.do("dump").stdout), self.data("dump", "world.json"))
        self.assertTrue(json.loads(self.do("can", "use", "potion").stdout)["ok"])
        self.assertEqual(json.loads(self.do("can", "go", "down", status=1).stdout)["reason"], "locked")
        self.assertEqual((self.folder / "world.json").stat().st_mtime_ns, before.st_mtime_ns)

    def test_words_may_be_json_or_negative_numbers(self):
        self.do("add", "gem", 'data={"cut": [1, 2], "by": "a  b"}')
        self.assertEqual(json.loads(self.do("inspect", "gem").stdout)["data"], {"cut": [1, 2], "by": "a  b"})
        self.do("filter", "inventory", '[{"deny": true}, {"unique": true}]')
        self.do("-e", "filter inventory []")
        self.do("filter", "inventory", "[]")
        self.do("spawn", "imp", '{"wallet": {"coins": 9}}')
        self.do("pay", "-4", "to", "imp")
        self.do("walk", "-1", "0", "-.5")
        self.do("expect", "/entities/imp/wallet/coins", "==", "5")

    def test_options_work_on_either_side_of_the_words(self):
        self.assertEqual(self.do("--as", "chest", "count", "key").stdout, "1\n")
        self.assertEqual(json.loads(self.do("count", "potion", "--format", "json").stdout)["value"], 3)
        replies = json_lines(self.do("--format", "jsonl", *each("add coin", "count coin")).stdout)
        self.assertEqual([reply["ok"] for reply in replies], [True, True])

    def test_as_does_not_change_who_the_player_is(self):
        self.do("--as", "chest", "add", "coin")
        self.assertEqual(self.do("count", "potion").stdout, "3\n")

    def test_a_refusal_gives_its_reason(self):
        self.assertIn("locked", self.do("go", "down", status=1).stderr)
        self.assertEqual(json.loads(self.do("--format", "json", "go", "down", status=1).stdout)["reason"], "locked")

    def test_history_does_not_outlive_a_process(self):
        for step in ("undo", "checkpoint a", "restore a", "if has potion then undo"):
            self.assertIn("outlive", self.do(step, status=2).stderr)

    def test_another_file_is_left_alone_with_advice(self):
        before = self.read("game.yaml")
        self.assertIn("--snapshot", self.satchel("do", "game.yaml", "add", "coin", status=2).stderr)
        self.assertEqual(self.read("game.yaml"), before)
        self.do(status=2)
        self.do("add", "coin", "-e", "add coin", status=2)

    def test_it_writes_through_a_link_and_keeps_permissions(self):
        (self.folder / "world.json").chmod(0o600)
        (self.folder / "link.json").symlink_to("world.json")
        self.satchel("do", "link.json", "add", "coin")
        self.assertEqual(self.do("count", "coin").stdout, "1\n")
        self.assertEqual((self.folder / "world.json").stat().st_mode & 0o777, 0o600)
