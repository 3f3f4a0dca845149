"""Where files are written, what a replaced file keeps, and what an exit of 2 leaves behind."""

import fcntl
import json
import os
import re
import stat
import subprocess
import textwrap
import unittest
from pathlib import Path
from xml.etree import ElementTree

import yaml
from support import PATIENCE, REPOSITORY, CliTest, capped, each, wait_until

# Each takes the name of the file to write.
WRITERS = [
    ["run", "game.yaml", "--save"],
    ["run", "game.yaml", "--snapshot"],
    ["test", "project", "--junit"],
    ["play", "game.yaml", "--record"],
]


def opens(link, name):
    try:
        return os.readlink(link).endswith(name)
    except FileNotFoundError:  # It was closed meanwhile.
        return False


class DestinationTest(CliTest):
    def setUp(self):
        super().setUp()
        self.satchel("init", "project")

    def test_a_descriptor_is_added_to(self):
        os.symlink("/dev/stdout", self.folder / "link")
        for writer, written in zip(WRITERS, ("engine:", "snapshot: true", "</testsuites>", "  - look"), strict=True):
            for name in ("/dev/stdout", "/dev/fd/{}", "/proc/self/fd/{}", f"/proc/{os.getpid()}/fd/{{}}", "link"):
                with self.subTest(writer=writer, name=name), open(self.folder / self.write("log", "earlier\n"), "a") as log:
                    self.satchel(*writer, name.format(log.fileno()), stdin="look\n", stdout=log, pass_fds=[log.fileno()])
                    self.assertRegex(self.read("log"), f"(?s)^earlier\n.*{written}")

    def test_standard_output_keeps_its_order_without_appending(self):
        with open(self.folder / "log", "w") as log:
            self.satchel("test", "project", "--junit", "/dev/stdout", stdout=log)
        self.assertRegex(self.read("log"), r"(?s)^<\?xml.*</testsuites>\n1 passed, 0 failed\n$")

    def test_a_recording_on_a_pipe_replays(self):
        done = self.satchel("serve", "game.yaml", "--record", "/dev/stderr", stdin="add coin\nbegin\nadd coin\n")
        self.satchel("run", self.write("elsewhere/played.yaml", done.stderr), "-e", "expect count coin == 1")

    def test_what_cannot_be_written_is_refused_before_the_run(self):
        (self.folder / self.write("kept", "old")).chmod(0o444)
        os.symlink("loop", self.folder / "loop")
        causes = {"kept": "read-only", "gone/out": "No such file", "project": "directory", "loop": "links",
                  "game.yaml/out": "Not a directory", "/dev/fd/99": "descriptor"}
        for writer in [*WRITERS, ["mcp", "game.yaml", "--record"]]:
            for name, cause in causes.items():
                with self.subTest(writer=writer, name=name):
                    done = self.satchel(*writer, name, status=2)
                    self.assertRegex(done.stderr, f"^{name}: error: .*{cause}")
                    self.assertEqual(done.stdout, "")
        self.assertEqual(self.read("kept"), "old")

    def test_a_report_replaces_no_scenario_golden_or_include(self):
        self.satchel("init", "new")
        for name in ("new/game.yaml", "new/golden/healing.yaml", "new/golden/healing.golden"):
            before = self.read(name)
            self.assertIn("overwrite", self.satchel("test", "new/golden", "--junit", name, status=2).stderr)
            self.assertEqual(self.read(name), before)

    def test_a_save_and_a_snapshot_need_a_file_each(self):
        self.satchel("run", "game.yaml", "--save", "both.json", "--snapshot", "./both.json", status=2)
        self.assertFalse(self.exists("both.json"))

    def test_do_does_not_acknowledge_a_step_that_stays_queued(self):
        world = self.snapshot("join ana")
        self.assertIn("sync", self.satchel("do", world, "send ana look", status=2).stderr)
        self.satchel("do", world, "-e", "send ana look", "-e", "sync")

    def test_a_dangling_link_is_followed(self):
        os.symlink("second", self.folder / "project/first")
        os.symlink("golden/save.yaml", self.folder / "project/second")
        self.satchel("run", "game.yaml", "--save", "project/first")
        self.assertTrue((self.folder / "project/first").is_symlink())
        self.assertIn("engine:", self.read("project/golden/save.yaml"))

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_and_the_mode_are_kept(self):
        world = self.folder / self.snapshot()
        os.chown(world, 1234, 5678)
        world.chmod(0o640)
        self.satchel("do", "world.json", "add", "coin")
        status = world.stat()
        self.assertEqual((status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)), (1234, 5678, 0o640))

    def test_a_read_only_snapshot_only_answers_questions(self):
        (self.folder / self.snapshot("add coin")).chmod(0o444)
        self.assertIn("read-only", self.satchel("do", "world.json", "add", "coin", status=2).stderr)
        self.assertEqual(self.satchel("do", "world.json", "count", "coin").stdout, "1\n")

    def test_locks_are_taken_on_descriptors_that_can_write(self):
        def links_to(process, name):
            return [link for link in Path(f"/proc/{process.pid}/fd").iterdir() if opens(link, name)]

        with open(self.folder / self.snapshot(), "r+") as world:
            fcntl.flock(world, fcntl.LOCK_EX)
            waiting = self.start("do", "world.json", "add", "coin")
            [link] = wait_until(lambda: links_to(waiting, "world.json"), "the lock")
            self.assertTrue(link.lstat().st_mode & stat.S_IWUSR)
        self.assertEqual(waiting.wait(PATIENCE), 0)
        room = self.start("room", "game.yaml", "--socket", "room.sock", "--saves", "new/saves/")
        room.stderr.readline()
        [link] = links_to(room, "new/saves/.lock")
        self.assertTrue(link.lstat().st_mode & stat.S_IWUSR)


class ExitOfTwoTest(CliTest):
    def without_output(self, *arguments, **options):
        with open("/dev/full", "wb") as full:
            return self.satchel(*arguments, stdout=full, status=2, **options).stderr

    def test_do_takes_its_step_back(self):
        before = self.read(self.snapshot())
        self.assertNotIn("kept", self.without_output("do", "world.json", "add", "coin"))
        self.assertEqual(self.read("world.json"), before)

    def test_a_save_is_not_written_or_is_named(self):
        self.satchel("run", "game.yaml", "--save", "save.json", "--snapshot", "gone/world.json", status=2)
        self.without_output("run", "game.yaml", "--save", "save.json")
        self.assertFalse(self.exists("save.json"))
        done = self.satchel("run", "game.yaml", "--save", "save.json", "--snapshot", "/dev/full", status=2)
        self.assertIn("save.json was written", done.stderr)

    def test_the_other_commands_name_what_they_changed(self):
        self.assertIn("new/game.yaml was written", self.without_output("init", "new"))
        self.assertIn("r.xml was written", self.without_output("test", "new", "--junit", "r.xml"))
        self.write("new/golden/orphan.golden", "")
        self.assertIn("orphan.golden was deleted", self.without_output("test", "new", "--prune"))
        self.write("new/golden/healing.golden", "old")
        self.assertIn("healing.golden was written", self.without_output("test", "new", "--update"))
        self.assertIn("p.yaml was written", self.without_output("serve", "game.yaml", "--record", "p.yaml", stdin="look"))

    def test_a_recording_stays_whole_on_a_full_disk(self):
        self.satchel("serve", "game.yaml", "--record", "played.json", stdin="add coin\n" * 99, status=2,
                     preexec_fn=capped(file_size=200))
        self.assertEqual(set(json.loads(self.read("played.json"))["script"]), {"add coin"})


class PortableYamlTest(CliTest):
    def test_pyyaml_reads_what_is_written_as_satchel_does(self):
        texts = ["k" * 1100, "\u00e9" * 600, "\x01" * 300, "<<", "=", "no", "1:30", "2001-01-01", "\\x01", "?", "",
                 "\x7f\U0001f600", *"\0\x7f\x85\xa0\u2028\u2029\ufeff\ufdd0\ufffe\uffff\U0010ffff"]
        datas = [{text: text} for text in texts] + [{text: [f" {text} ", 1e-7, 1e21] for text in texts}]
        steps = [f"add gem data={json.dumps(data)}" for data in datas]
        self.write("roomy.json", {"include": ["game.yaml"], "entities": {"hero": {"inventory": {"slots": 40}}}})
        run = ["run", "roomy.json", *each(*steps)]
        expected = self.data(*run, "--save", "save.json", "--snapshot", "world.json")
        slots = expected["state"]["entities"]["hero"]["inventory"]["slots"]
        self.assertEqual([slot["data"] for slot in slots if slot], datas)

        printed = self.satchel(*run, "--format", "yaml", "--save", "save.yaml", "--snapshot", "world.yaml").stdout
        self.assertEqual(yaml.safe_load(printed), expected)
        for name in ("save", "world"):
            self.assertEqual(yaml.safe_load(self.read(f"{name}.yaml")), json.loads(self.read(f"{name}.json")))
        for name in ("played.yaml", "played.json"):
            self.satchel("serve", "roomy.json", "--record", name, stdin="\n".join(steps))
        self.assertEqual(yaml.safe_load(self.read("played.yaml")), json.loads(self.read("played.json")))
        for source in (["world.yaml"], ["played.yaml"], ["roomy.json", "--load", "save.yaml"]):
            self.assertEqual(self.hash_of(*source), expected["state"]["hash"])


class ContinuousIntegrationTest(CliTest):
    def test_junit_has_totals_on_both_levels(self):
        self.satchel("init", "project")
        self.write("project/golden/bad.yaml", "script: [dance]")
        self.satchel("test", "project", "--junit", "r.xml", status=1)
        suites = ElementTree.parse(self.folder / "r.xml").getroot()
        for level in (suites, suites.find("testsuite")):
            self.assertEqual([level.get(key) for key in ("tests", "failures", "errors")], ["2", "1", "0"])
            self.assertRegex(level.get("time"), r"^\d+\.\d{3}$")

    def test_an_empty_shard_passes_unless_all_are_empty(self):
        self.satchel("init", "project")
        done = self.satchel("test", "project", "--shard", "2/2")
        self.assertEqual((done.stdout, done.stderr), ("0 passed, 0 failed\n", ""))
        self.satchel("test", "project", "--shard", "2/2", "--filter", "nothing", status=1)

    def test_the_tutorials_workflow_stops_at_a_failed_build(self):
        tutorial = (REPOSITORY / "docs/tutorial.md").read_text()
        script = textwrap.dedent(re.search(r"run: \|\n((?: {10}.*\n)+)", tutorial)[1])
        (self.folder / self.write("cli/setup", "#!/bin/sh\nexit 7\n")).chmod(0o755)
        environment = {**os.environ, "RUNNER_TEMP": str(self.folder), "GITHUB_PATH": "path"}
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, env=environment, check=False)
        self.assertEqual(done.returncode, 7)
