"""Kills, writes that fail, and output that nobody can take. SATCHEL_KILLS sets how many kills."""

import os
import random
import time

from support import PATIENCE, PLAN, CliTest, capped

KILLS = int(os.environ.get("SATCHEL_KILLS", 40))


class Replacing:
    """`command` replaces `target`, a file that is large enough to take a while."""

    def setUp(self):
        super().setUp()
        slots = [{"item": "gem", "data": {"n": index, "note": "x" * 2000}} for index in range(100)] + [None]
        self.write("golden/big.json", {"include": ["../game.yaml"], "script": ["add coin"],
                                       "entities": {"hero": {"inventory": {"slots": slots}}}})
        self.prepare()
        self.old = self.read(self.target)
        started = time.monotonic()
        self.satchel(*self.command)
        self.duration = time.monotonic() - started
        self.new = self.read(self.target)
        self.assertTrue(self.old != self.new)

    def listing(self):
        return {path.name for path in (self.folder / self.target).parent.iterdir()}

    def test_a_kill_leaves_the_old_file_or_the_new(self):
        chance = random.Random(1)
        for kill in range(KILLS):
            self.write(self.target, self.old)
            with self.start(*self.command) as process:
                time.sleep(chance.uniform(0, self.duration * 1.1))
                process.kill()
            self.assertTrue(self.read(self.target) in (self.old, self.new), f"kill {kill} tore the file")
        self.write(self.target, self.old)
        self.satchel(*self.command)
        self.assertTrue(self.read(self.target) == self.new)

    def test_a_failed_write_leaves_the_old_file_and_no_litter(self):
        self.write(self.target, self.old)
        before = self.listing()
        for size in (0, 4096, len(self.new.encode()) - 1):
            done = self.satchel(*self.command, status=None, preexec_fn=capped(file_size=size))
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(self.target, done.stdout + done.stderr)
            self.assertNotRegex(done.stdout, r"\Aok")
            self.assertTrue(self.read(self.target) == self.old)
            self.assertEqual(self.listing(), before)


class DoTest(Replacing, CliTest):
    command = ["do", "world.json", "add", "coin"]
    target = "world.json"

    def prepare(self):
        self.snapshot(scene="golden/big.json")


class SaveTest(Replacing, CliTest):
    command = ["run", "golden/big.json", "--show", "steps", "--load", "save.json", "--save", "save.json"]
    target = "save.json"

    def prepare(self):
        self.satchel("run", "golden/big.json", "--save", self.target)


class UpdateTest(Replacing, CliTest):
    command = ["test", "--update"]
    target = "golden/big.golden"

    def prepare(self):
        self.write(self.target, "the old golden\n")


class LostOutputTest(CliTest):
    def each_command(self, stdout):
        self.snapshot("add coin")
        self.satchel("init", "project")
        room = self.start("room", "game.yaml", "--socket", "room.sock")
        room.stderr.readline()
        for line in (
            "run game.yaml", "run game.yaml --format json", "dump game.yaml", "tree game.yaml", "schema", "help",
            "do world.json count coin", "diff game.yaml world.json", "test project", "play game.yaml", "init other",
            "serve game.yaml", "mcp game.yaml", "solve game.yaml", "fuzz game.yaml --steps 5", "join room.sock ana",
            "help add", "help run", "completion bash", "--version", "--help", "run --help",
        ):
            with self.subTest(line):
                done = self.satchel(*line.split(), stdin="look\n", stdout=stdout, status=2)
                self.assertIn("standard output", done.stderr)

    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.each_command(full)

    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as pipe:
            self.each_command(pipe)

    def test_a_reader_that_leaves_early(self):
        process = self.start("run", "game.yaml", self.write("long.txt", "look\n" * 20_000))
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 2)

    def test_a_closed_descriptor_is_not_reused_for_a_file(self):
        self.satchel("serve", "game.yaml", "--record", "played.yaml", stdin=PLAN[0], status=2,
                     preexec_fn=lambda: os.close(1))
        self.satchel("check", "played.yaml")

    def test_a_recording_that_cannot_be_written(self):
        for command in ("serve", "play"):
            done = self.satchel(command, "game.yaml", "--record", "played.yaml", stdin="add coin\n" * 99, status=2,
                                preexec_fn=capped(file_size=200))
            self.assertIn("played.yaml", done.stderr)
