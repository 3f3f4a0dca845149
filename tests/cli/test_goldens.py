"""satchel test."""

import re
import shutil
import subprocess
import time
from xml.etree import ElementTree

from support import PATIENCE, CliTest, read_some
from terminal import COLOUR, Terminal


class GoldenCase(CliTest):
    def scenario(self, name, *steps):
        include = "../" * (name.count("/") + 1) + "game.yaml"
        return self.write(f"golden/{name}", {"include": [include], "script": list(steps or ["add coin"])})

    def check(self, *arguments, passed, failed=0):
        done = self.satchel("test", *arguments, status=1 if failed or not passed else 0)
        self.assertEqual(done.stdout.splitlines()[-1], f"{passed} passed, {failed} failed")
        return done.stdout

    def files(self):
        paths = (self.folder / "golden").rglob("*")
        return {path: (path.read_bytes(), path.stat().st_ino) for path in paths if path.is_file()}


class ComparisonTest(GoldenCase):
    def setUp(self):
        super().setUp()
        self.scenario("a.yaml", "add potion 3")
        self.check("--update", passed=1)
        self.golden = self.read("golden/a.golden")

    def test_a_golden_is_what_run_prints(self):
        self.assertEqual(self.golden, self.satchel("run", "golden/a.yaml").stdout)
        self.assertEqual(self.check(passed=1), "1 passed, 0 failed\n")

    def test_a_mismatch_is_a_labelled_diff(self):
        self.scenario("a.yaml", "add potion 4")
        report = self.check(passed=0, failed=1)
        self.assertRegex(report, r"\n--- golden/a.golden.*\n\+\+\+ golden/a.yaml.*\n@@ ")
        self.assertIn("\n-> add potion 3\n", report)
        self.assertIn("\n+> add potion 4\n", report)
        self.assertNotIn("\x1b", report)

    def test_hunks_give_true_line_numbers(self):
        lines = self.golden.splitlines()
        edited = lines[:12] + ["extra", "more"] + lines[12:25] + lines[26:-1] + ["last"]
        self.write("golden/a.golden", "\n".join(edited) + "\n")
        report = self.check(passed=0, failed=1)
        hunks = re.findall(r"@@ -(\d+),(\d+) \+(\d+),(\d+) @@\n((?:[-+ ].*\n)+)", report)
        self.assertTrue(hunks)
        for *numbers, body in hunks:
            old, old_size, new, new_size = map(int, numbers)
            for side, start, size, other in ((edited, old, old_size, "+"), (lines, new, new_size, "-")):
                shown = [line[1:] for line in body.splitlines() if line[0] != other]
                self.assertEqual(shown, side[start - 1 : start - 1 + size])

    def test_a_long_diff_is_capped_and_says_so(self):
        self.scenario("a.yaml", *["add coin"] * 3000)
        report = self.check(passed=0, failed=1)
        self.assertLess(report.count("\n"), 200)
        self.assertIn("cut", report)

    def test_invisible_differences_are_named(self):
        golden = self.golden
        for edited in ("\ufeff" + golden, golden[:-1], golden + "\n", golden.replace("\n", " \n", 1),
                       golden.replace("  ", "\t"), golden.replace(" ", "\u00a0", 1)):
            self.write("golden/a.golden", edited)
            self.assertIn("invisible", self.check(passed=0, failed=1))

    def test_an_empty_or_binary_golden_is_a_plain_failure(self):
        for content in (b"", b"\xff\x00\x1b[2J\n", self.golden.encode("utf-16")):
            self.write("golden/a.golden", content)
            self.assertNotIn("\x1b", self.check(passed=0, failed=1))

    def test_crlf_is_accepted_and_left_alone(self):
        self.write("golden/a.golden", self.golden.replace("\n", "\r\n"))
        before = self.files()
        self.check(passed=1)
        self.check("--update", passed=1)
        self.assertEqual(self.files(), before)

    def test_only_update_writes(self):
        self.scenario("a.yaml", "add gem")
        self.scenario("new.yaml")
        self.write("golden/orphan.golden", "x\n")
        before = self.files()
        self.assertRegex(self.check(passed=0, failed=3), r"(?s)new\.golden.*--update.*orphan\.golden.*--prune")
        self.assertEqual(self.files(), before)
        self.check("--update", passed=2, failed=1)
        self.check(passed=2, failed=1)

    def test_update_never_writes_for_an_error_or_a_failed_expect(self):
        for step in ("expect has gem", "add potoin", "begin"):
            self.scenario("a.yaml", step)
            self.scenario("b.yaml", step)
            before = self.files()
            self.assertRegex(self.check("--update", passed=0, failed=2), r"golden/a.yaml:1:\d+: ")
            self.assertEqual(self.files(), before)

    def test_a_failed_expect_fails_though_the_golden_matches(self):
        self.scenario("a.yaml", "expect has gem")
        self.write("golden/a.golden", self.satchel("run", "golden/a.yaml", status=1).stdout)
        self.check(passed=0, failed=1)

    def test_prune_deletes_only_orphans(self):
        self.write("golden/deep/orphan.golden", "x\n")
        self.write("golden/broken.yaml", "script: [")
        self.write("golden/broken.golden", "x\n")
        self.check("--prune", "--filter", "a", passed=1)
        self.assertTrue(self.exists("golden/deep/orphan.golden"))
        self.check("--prune", passed=1, failed=1)
        self.assertEqual({path.stem for path in self.files() if path.suffix == ".golden"}, {"a", "broken"})


class DiscoveryTest(GoldenCase):
    def names_run(self, *arguments):
        self.satchel("test", *arguments, "--junit", "report.xml", status=None)
        cases = ElementTree.parse(self.folder / "report.xml").iter("testcase")
        return [case.get("name").removeprefix("golden/") for case in cases]

    def test_it_finds_scenarios_and_passes_over_other_files(self):
        names = ["a.yaml", "b.json", "deep/er/c d.yml", "é.v2.yaml"]
        for name in names:
            self.scenario(name)
        shutil.copy(self.folder / "game.yaml", self.folder / "golden")
        self.satchel("run", "game.yaml", "--save", "golden/save.json")
        self.write("golden/notes.txt", "script: x")
        self.check("--update", passed=4)
        self.assertTrue(self.exists("golden/é.v2.golden"))
        self.assertEqual(self.names_run(), names)
        self.assertEqual(self.names_run("golden/b.json", "golden/deep"), names[1:3])

    def test_a_scenario_that_is_named_twice_runs_once(self):
        self.scenario("a.yaml")
        self.check("--update", "golden", "./golden/", "golden/a.yaml", passed=1)

    def test_finding_no_scenario_fails(self):
        self.assertNotEqual(self.satchel("test", status=None).returncode, 0)
        self.write("golden/notes.txt", "")
        self.check(passed=0)
        self.scenario("a.yaml")
        self.check("--update", "--filter", "b*", passed=0)

    def test_broken_scenarios_do_not_stop_the_others(self):
        broken = ["script: [", "script: look\nentities: 3", "include: [no.yaml]\nscript: look", "scirpt: look",
                  b"\xff\x00"]
        for index, content in enumerate(broken):
            self.write(f"golden/{index}-bad.yaml", content)
            self.scenario(f"{index}-good.yaml")
        (self.folder / "golden/dangling.yaml").symlink_to("nowhere")
        self.check("--update", passed=5, failed=6)

    def test_two_scenarios_cannot_share_a_golden(self):
        self.scenario("a.yaml")
        self.scenario("a.json")
        self.check("--update", passed=0, failed=2)

    def test_filter(self):
        for name in ("craft-a.yaml", "craft-b.yaml", "loot/chest.yaml"):
            self.scenario(name)
        self.assertEqual(self.names_run("--filter", "craft*"), ["craft-a.yaml", "craft-b.yaml"])
        for glob in ("loot/*", "*chest*", "chest", "golden/loot/chest.yaml"):
            self.assertEqual(self.names_run("--filter", glob), ["loot/chest.yaml"])

    def test_shards_are_dealt_in_turn(self):
        names = [f"{letter}.yaml" for letter in "abcdefg"]
        for name in reversed(names):
            self.scenario(name)
        self.write("golden/b-catalog.yaml", "items: {}")
        self.check("--update", passed=7)
        for shard in range(3):
            self.assertEqual(self.names_run("--shard", f"{shard + 1}/3"), names[shard::3])
        self.write("golden/orphan.golden", "")
        found = [name for shard in "123" for name in self.names_run("--shard", f"{shard}/3")]
        self.assertEqual(found.count("orphan.golden"), 1)


class ReportTest(GoldenCase):
    def test_output_is_the_same_for_any_jobs(self):
        self.write("game.yaml", self.read("game.yaml").replace("displayName: Gem", "mesh: gem.obj"))
        for index in range(30):
            self.scenario(f"{index:02}.yaml", *["add coin"] * (300 if index % 7 == 0 else 1))
        self.check("--update", passed=30)
        for index in range(0, 30, 4):
            self.scenario(f"{index:02}.yaml", "add gem" if index % 8 else "dance")
        runs = [self.satchel("test", "--jobs", jobs, status=1) for jobs in (1, 2, 7, 64)]
        self.assertEqual(len({(done.stdout, done.stderr) for done in runs}), 1)
        self.assertEqual(runs[0].stderr.count("warning"), 1)

    def test_junit_holds_each_result_and_any_text(self):
        self.scenario("good.yaml")
        self.scenario('<a & "b">.yaml', "say ]]> é")
        self.check("--update", passed=2)
        self.write('golden/<a & "b">.golden', b"\x01\xff </failure>\n")
        self.check("--junit", "report.xml", passed=1, failed=1)
        suite = ElementTree.parse(self.folder / "report.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "1"))
        bad, good = suite.iter("testcase")
        self.assertEqual(bad.get("name"), 'golden/<a & "b">.yaml')
        self.assertIn("+> say ]]> é", bad.find("failure").text)
        self.assertEqual(list(good), [])
        self.satchel("test", "--junit", "no/report.xml", status=2)

    def test_colour_is_for_terminals_and_obeys_no_color(self):
        self.scenario("a.yaml")
        self.assertRegex(Terminal(self, "test").rest(), COLOUR)
        self.assertNotRegex(Terminal(self, "test", env={"NO_COLOR": "1"}).rest(), COLOUR)

    def test_a_slow_run_shows_a_progress_bar_on_the_terminal_only(self):
        self.scenario("a.yaml", *["say " + "x" * 5000] * 50)
        self.write("golden/a.golden", "stale\n")
        terminal = Terminal(self, "test", stdout=subprocess.PIPE)
        # A quick run shows no bar. This one cannot go on until its long report is read.
        report = read_some(terminal.process.stdout.fileno())
        time.sleep(0.3)
        report += terminal.process.communicate(timeout=PATIENCE)[0]
        self.assertRegex(terminal.rest(), r"\[#+\] 1/1")
        self.assertNotIn(b"\x1b", report)
