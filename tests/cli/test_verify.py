"""`verify`, on a toy game and on games that misbehave."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

from support import HERE, CliTest, wait_until
from terminal import Terminal
from verify.toy_game import FAULTS, POLICIES

SCENE = HERE / "verify" / "toy_scene.yaml"
TOY = f"{sys.executable} -B {HERE / 'verify' / 'toy_game.py'}"
EMPTY = {"hero": [], "hero.belt": [], "chest": []}
STARTED = json.dumps({"ok": True, "verbs": ["add"], "containers": EMPTY})


def titles(report):
    return [f"{finding['kind']} {finding['verb']}" for finding in report["findings"]]


class VerifyTest(CliTest):
    def verify(self, game, *options, status=1):
        return self.data("verify", SCENE, *options, "--game", game, status=status)

    def refusal(self, game, *options):
        return self.satchel("verify", SCENE, *options, "--game", game, status=2).stderr


class Laws(VerifyTest):
    def test_no_policy_is_a_fault(self):
        for policies in ["", *POLICIES, " ".join(POLICIES)]:
            with self.subTest(policies):
                report = self.verify(f"{TOY} {policies}", "--steps", 3000, status=0)
                self.assertEqual((report["steps"], report["findings"], report.get("untested")), (3000, [], None))

    def test_each_planted_fault_is_found_as_a_short_regression_test(self):
        for fault, title in FAULTS.items():
            with self.subTest(fault):
                report = self.verify(f"{TOY} {fault}")
                finding = report["findings"][titles(report).index(title)]
                self.assertLessEqual(len(finding["script"]), 7, finding)
                self.assertNotIn("repeatable", finding)
                script = self.write("bug.txt", "\n".join(finding["script"]))
                self.assertEqual(titles(self.verify(f"{TOY} {fault}", script)), [title])
                self.verify(TOY, script, status=0)

    def test_a_frequent_fault_does_not_hide_a_rare_one(self):
        report = self.verify(f"{TOY} add-overfills move-onto-itself unequip-into-a-full-bag")
        self.assertEqual(titles(report), ["duplicated move", "lost unequip", "bad-stack add"])

    def test_the_same_seed_gives_the_same_bytes_over_pipes_and_tcp(self):
        first, second, other = (
            self.satchel("verify", SCENE, "--game", f"{TOY} sort-overfills", "--steps", 1000, *options, status=1).stdout
            for options in ([], ["--tcp"], ["--seed", 2])
        )
        self.assertEqual(first, second)
        self.assertNotEqual(first, other)

    def test_the_text_shows_the_script_the_slots_and_the_law(self):
        script = self.write("bug.txt", "add egg\nmove 0 to 0  # onto itself\nsort")
        self.assertEqual(
            self.satchel("verify", SCENE, script, "--game", f"{TOY} move-onto-itself", "--junit", "verify.xml", status=1).stdout,
            "duplicated move\n"
            "  the count of egg has risen by 1, but should have stayed the same\n"
            "  script:\n    add egg 1 to hero.inventory\n    move hero.inventory:0 to hero.inventory:0\n"
            "  before → after the last step:\n    hero.inventory:0: egg ×1 → egg ×2\n"
            "  law: Copies and coins change only by the count that an add or a remove reports, or by the scene's recipe or price.\n"
            "steps that changed something: add 1, move 1\n"
            "1 finding in 2 steps\n",
        )
        cases = ElementTree.fromstring(self.read("verify.xml")).iter("testcase")
        self.assertEqual({case.get("name"): len(case) for case in cases}, {"duplicated move": 1, "add": 0, "sort": 0})
        self.verify(TOY, script, status=0)

    def test_accept_passes_only_what_it_names(self):
        game = f"{TOY} move-onto-itself split-overwrites"
        report = self.verify(game, "--steps", 2000, "--accept", "duplicated *")
        self.assertEqual((titles(report), report["accepted"]), (["lost split"], ["duplicated move"]))
        self.verify(game, "--steps", 2000, "--accept", "duplicated move", "--accept", "* split", status=0)
        self.assertIn("--accept takes a kind and a verb", self.refusal(game, "--accept", "duplicate move"))

    def test_comparing_shows_each_difference_of_policy(self):
        script = self.write("steps.txt", "add egg 2 to chest\nmove chest:3 to chest:1\nadd egg 99 to chest")
        self.assertEqual(titles(self.verify(f"{TOY} last-slot-first", script, "--compare", "slots")), ["differs add"])
        self.verify(f"{TOY} last-slot-first", script, "--compare", "counts", status=0)
        finding = self.verify(f"{TOY} last-slot-first all-or-nothing", script, "--compare", "counts")["findings"][0]
        self.assertEqual(finding["message"], "the count of egg in chest is 2 in the game, and 16 in Satchel")
        self.verify(TOY, self.write("lid.txt", "add egg\ntransfer hero:0 to chest"), "--compare", "slots", status=0)

    def test_a_game_that_answers_differently_is_marked(self):
        self.write("flaky.py", f"""import json, sys
for number, line in enumerate(sys.stdin):
    hero = [{{"item": "egg", "count": 1}}] if number == 5 and not open("seen", "a").tell() and open("seen", "a").write("x") else []
    print(json.dumps({STARTED.replace("true", "True")} | {{"count": 0, "containers": {EMPTY} | {{"hero": hero}}}}), flush=True)
""")
        self.assertEqual([finding["repeatable"] for finding in self.verify(f"{sys.executable} flaky.py", "--steps", 50)["findings"]], [False])

    def test_notes_say_what_was_not_checked(self):
        self.write("small.yaml", "items: {egg: {}}\nentities: {hero: {inventory: {slots: 2}, wallet: {coins: 5}}}")
        self.satchel("init", "--adapter", "python")
        self.write("adapter.py", self.read("adapter.py").replace('{"containers": self.containers}', '{"containers": self.containers | {"vault": []}, "coins": 0}'))
        report = self.data("verify", "small.yaml", "--game", f"{sys.executable} adapter.py", "--steps", 50, "--accept", "lost *")
        for note, words in zip(report["notes"], ["do not include remove, split", "no copy was given data", "no container vault", "coins to 5", "--accept"], strict=True):
            self.assertIn(words, note)

    def test_a_terminal_shows_progress(self):
        terminal = Terminal(self, "verify", SCENE, "--game", TOY, "--steps", 10**9)
        terminal.until("/1000000000")


class BadGames(VerifyTest):
    def after_starting(self, command):
        """A game that starts properly, and runs the command at its first step."""
        return f"""while read -r line; do case $line in *'"start"'*) echo '{STARTED}';; *) {command};; esac; done"""

    def crash(self, command, *options):
        script = self.write("step.txt", "add egg")
        [finding] = self.verify(self.after_starting(command), script, *options)["findings"]
        self.assertEqual(finding["kind"], "crashed")
        return finding["message"]

    def test_a_game_that_dies_hangs_or_floods_has_crashed(self):
        self.assertEqual(self.crash("echo one; echo two >&2; exit 3").splitlines()[0], "the game exited with status 3; its log ends with:")
        self.assertRegex(self.crash("echo thinking; printf half; sleep 60", "--timeout", 0.3), r"(?s)no answer in 0.3 s.*thinking.*half")
        self.assertRegex(self.crash("yes spam"), r"printed more than 64 MiB without an answer; its log ends with:\n  spam")
        self.assertIn("wrote more than 8 MiB at once", self.crash("cat /dev/zero"))
        self.assertIn("caf\ufffd", self.crash(r"printf 'caf\351\n'; exit"))

    def test_a_game_that_always_hangs_does_not_take_for_ever(self):
        report = self.verify(self.after_starting("sleep 60"), "--timeout", 0.1)
        self.assertEqual((titles(report), len(report["findings"][0]["script"])), (["crashed add"], 1))
        self.assertIn("crashed so often", self.refusal(self.after_starting("exit"), "--accept", "crashed *"))

    def test_no_process_is_left_behind(self):
        self.crash("sleep 60 & echo $! > pid; wait", "--timeout", 0.3)
        stat = Path(f"/proc/{self.read('pid').strip()}/stat")
        wait_until(lambda: not stat.exists() or ") Z " in stat.read_text(), "the game's child to end")

    def test_a_reply_that_breaks_the_protocol_names_its_fault(self):
        for reply, message in (
            ("{'ok': True}", "the line is not JSON: at column 2"),
            ({"containers": EMPTY}, "`ok` is missing"),
            ({"ok": True, "containers": EMPTY}, "`count` is missing"),
            ({"ok": False, "containers": {"hero": []}}, '"hero.belt" in `containers` is missing'),
            ({"ok": False, "containers": EMPTY | {"chest": [None, {"item": "egg", "count": "2"}]}}, "`count` in chest:1 must be a number"),
            ({"ok": False, "containers": EMPTY, "coins": 3}, "`coins` must be in every reply, or in none"),
            ("{}\n{}", "has printed another"),
        ):
            with self.subTest(message):
                self.write("reply", (reply if isinstance(reply, str) else json.dumps(reply)) + "\n")
                self.assertRegex(self.refusal(self.after_starting("echo loading; cat reply")), f"(?s)the reply to `add .*{message}.*loading")

    def test_a_game_that_cannot_start_is_refused(self):
        self.assertRegex(self.refusal("no-such-engine"), r"(?s)exited with status 127.*no-such-engine")
        self.assertIn("before it connected to SATCHEL_PORT", self.refusal("true", "--tcp"))
        self.assertIn("must connect to the port", self.refusal("sleep 60", "--tcp", "--timeout", 0.2))
        self.assertIn('did you mean "add"', self.refusal(f"echo '{STARTED.replace('add', 'ad')}'"))
        full = json.dumps({"ok": True, "verbs": [], "containers": EMPTY | {"chest": [{"item": "egg", "count": 1}]}})
        self.assertIn("must empty every container", self.refusal(f"echo '{full}'"))

    def test_a_run_that_checked_nothing_does_not_pass(self):
        self.assertIn("nothing was tested", self.refusal(self.after_starting("""echo '{"skip": true}'""")))
        for script, message in (
            ("", "nothing was tested"),
            ("add egg\nmove 0 to 0", "the adapter skipped it"),
            ("add egg\nuse egg", "bad.txt:2:1: error: the protocol has no `use`"),
            ("move egg to 1", "needs a slot from hero.inventory:0 to hero.inventory:5"),
            ("add egg exact", "has nothing like `exact`"),
            ("add egg to barn", "only hero, hero.belt and chest"),
        ):
            with self.subTest(script):
                self.assertIn(message, self.refusal(f"{TOY} skips", self.write("bad.txt", script)))
        self.assertIn("do not include `sort`", self.refusal(self.after_starting("true"), self.write("sort.yaml", "[sort]")))
