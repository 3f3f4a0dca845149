"""What every package must do as the native program does. SATCHEL names that program."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import REPOSITORY, SATCHEL

PACKAGE = os.environ["SATCHEL_PACKAGE"]


def blocks_of(page):
    """The first block of each language."""
    found = re.findall(r"^```(\w+)\n(.*?)^```", (REPOSITORY / page).read_text(), re.MULTILINE | re.DOTALL)
    return dict(reversed(found))


class SameAsNative:
    """A test case sets `home` to where it installed the package, and `program` to a file that runs it."""

    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="배낭 ", dir=self.home)))

    def call(self, *command, status=0, stdin=b"", cwd=None):
        done = subprocess.run(command, cwd=cwd or self.folder, input=stdin, capture_output=True, timeout=1800, check=False)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout.decode()[-2000:]}\n{done.stderr.decode()[-9000:]}")
        return done.stdout.decode(), done.stderr.decode()

    def satchel(self, *arguments, **options):
        return self.call(self.program, *arguments, **options)

    def copy_in(self, *names):
        for name in names:
            shutil.copytree(REPOSITORY / name, self.folder / name)

    def test_the_readmes_first_scenario(self):
        readme = blocks_of("README.md")
        (self.folder / "potions.yaml").write_text(readme["yaml"])
        self.assertEqual("$ satchel run potions.yaml\n" + self.satchel("run", "potions.yaml")[0], readme["console"])

    def test_the_links_of_the_packaged_manual_lead_somewhere(self):
        pages = [*self.package.glob("*.md"), *self.package.glob("docs/*.md")]
        self.assertIn(self.package / "docs/tutorial.md", pages)
        for page in pages:
            for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_every_golden(self):
        self.copy_in("golden", "fixtures")
        printed, _ = self.satchel("test", "golden", "--jobs", "2")
        self.assertEqual(printed, f"{len(list(self.folder.glob('golden/**/*.golden')))} passed, 0 failed\n")

    def test_the_same_bytes_and_status(self):
        self.copy_in("fixtures")
        for line in (
            "audit fixtures/faulty-keep.yaml --format json", "balance fixtures/town.yaml", "solve fixtures/adventure.yaml",
            "fuzz fixtures/arpg.yaml --steps 3000", "tasks --count 10", "tasks --count 3 --tier hard", "schema", "help verbs",
            "tasks fixtures/forge.yaml --count 3", "import fixtures/Balance.xlsx", "import fixtures/godot", "import fixtures/unity",
            "check fixtures/없다🎒.yaml", "run fixtures", "run fixtures/town.yaml --save nowhere/save.json",
        ):
            with self.subTest(line):
                native = subprocess.run([SATCHEL, *line.split()], cwd=self.folder, capture_output=True, check=False)
                printed = self.satchel(*line.split(), status=native.returncode)
                self.assertEqual(printed, (native.stdout.decode(), native.stderr.decode()))

    def test_korean_names_and_encodings(self):
        (self.folder / "자료").mkdir()
        self.copy_in("fixtures")
        shutil.copy(self.folder / "fixtures/Balance.xlsx", self.folder / "자료/균형.xlsx")
        self.satchel("import", "자료/균형.xlsx", "-o", "게임.yaml")
        self.assertIn("자료/균형.xlsx", (self.folder / "게임.yaml").read_text())
        for encoding in ("CP949", "UTF-16"):
            (self.folder / "자료/물건.csv").write_bytes("id,name\npotion,물약\n".encode(encoding))
            source = {"file": "자료/물건.csv", "encoding": encoding, "id": "{id}", "fields": {"displayName": "{name}"}}
            (self.folder / "장면.json").write_text(json.dumps({"sources": [source], "entities": {"hero": {"character": {}}}}))
            self.assertIn("carrying 물약 ×1", self.satchel("tree", "장면.json", "-e", "add 물약")[0])

    def test_do_loses_no_step_among_rivals(self):
        scene = {"items": {"coin": {"maxStack": 99}}, "entities": {"hero": {"character": {}}}}
        (self.folder / "game.json").write_text(json.dumps(scene))
        self.satchel("run", "game.json", "--snapshot", "세계.json")
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: self.satchel("do", "세계.json", "add", "coin"), range(24)))
        self.assertEqual(self.satchel("do", "세계.json", "count", "coin")[0], "24\n")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["game.json", "세계.json"])

    def test_eval_resumes_with_a_built_in_agent(self):
        tasks = self.satchel("tasks", "--count", "4")[0].encode()
        self.satchel("eval", "-", "--agent", "oracle", "--shard", "1/2", "--out", "결과.jsonl", stdin=tasks)
        with (self.folder / "결과.jsonl").open("a") as results:
            results.write('{"id":"cut sh')
        summary, _ = self.satchel("eval", "-", "--agent", "oracle", "--out", "결과.jsonl", "--format", "json", stdin=tasks)
        self.assertEqual(json.loads(summary)["won"], 4)
        self.assertEqual(len((self.folder / "결과.jsonl").read_text().splitlines()), 4)

    def test_rooms_say_that_they_need_unix(self):
        for line in ("room game.yaml --socket s", "room game.yaml", "join s ana", "join"):
            self.assertIn("needs Unix", self.satchel(*line.split(), status=2)[1])

    def test_the_command_tests_that_apply(self):
        left_out = [line.split()[0] for line in self.left_out.read_text().splitlines() if line and not line.startswith("#")]
        runner = Path(__file__).with_name("test_commands_except.py")
        self.call("env", f"SATCHEL={self.program}", sys.executable, "-B", runner, *left_out, cwd=REPOSITORY)
