"""Checks README.md and docs/ against the program that the variable SATCHEL names.

A page runs from top to bottom in a fresh folder, which has copies of fixtures/ and golden/ unless the
page says `<!-- empty folder -->`:

- A block directly after `<!-- file: NAME -->` is written to that file.
- The `$ ` commands of a `console` block must print the lines shown; `...` stands for any lines.
- Any other `yaml` block must pass `satchel check` or be a CI workflow, and a `json` block must parse.

It needs bash and jq.
"""

import difflib
import json
import re
import unittest
from collections.abc import Iterator
from pathlib import Path

from examples import ROOT, run_page, satchel
from pages import PageError, matches, parse_page, read_page

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def faults_in(path: Path, text: str) -> list[str]:
    faults = []
    for command, printed in run_page(parse_page(path, text)):
        if printed is None:
            faults.append(f"{path}:{command.line}: never ran")
        elif not matches(command.shown, printed):
            diff = difflib.unified_diff(command.shown, printed, "shown", "printed", lineterm="")
            faults.append("\n".join([f"{path}:{command.line}: {command.text}", *diff]))
    return faults


def words_in_code(name: str) -> set[str]:
    spans = re.findall(r"`([^`\n]+)`", "\n".join(read_page(DOCS / name).prose))
    return set(re.findall(r"[\w$-]+", " ".join(spans)))


def keys_in(schema: object) -> Iterator[str]:
    """Every key that a JSON Schema declares, but for those inside a snapshot's `$history`."""
    if isinstance(schema, dict):
        yield from schema.get("properties", {})
        schema = [part for key, part in schema.items() if key != "$history"]
    if isinstance(schema, list):
        for part in schema:
            yield from keys_in(part)


class ManualTest(unittest.TestCase):
    def test_examples_print_what_they_show(self) -> None:
        for path in PAGES:
            with self.subTest(page=path.name):
                if faults := faults_in(path, path.read_text(encoding="utf-8")):
                    self.fail("\n\n".join(faults))

    def test_relative_links_resolve(self) -> None:
        for path in PAGES:
            with self.subTest(page=path.name):
                for link in read_page(path).links():
                    name, _, anchor = link.partition("#")
                    target = path.parent / name if name else path
                    self.assertTrue(target.exists(), f"there is no {link}")
                    if anchor and target.suffix == ".md":
                        self.assertIn(anchor, read_page(target).anchors(), link)

    def test_verb_reference_is_current(self) -> None:
        written = (DOCS / "verbs.md").read_text(encoding="utf-8")
        self.assertEqual(written, satchel("help", "reference"), "run: satchel help reference > docs/verbs.md")

    def test_every_command_and_option_is_documented(self) -> None:
        commands = re.findall(r"^  (\w+)  ", satchel("help"), re.MULTILINE)
        self.assertIn("run", commands)
        options = {option for name in commands for option in re.findall(r"--[a-z-]+", satchel("help", name))}
        self.assertEqual({*commands, *options} - words_in_code("commands.md"), set())

    def test_every_scene_key_is_documented(self) -> None:
        keys = set(keys_in(json.loads(satchel("schema"))))
        self.assertIn("maxStack", keys)
        pages = ["scenes.md", "scripts.md", "game-rules.md", "sources.md", "tasks.md"]
        self.assertEqual(keys.difference(*map(words_in_code, pages)), set())


class RunnerTest(unittest.TestCase):
    def faults(self, *lines: str) -> list[str]:
        return faults_in(Path("page.md"), "\n".join(["<!-- empty folder -->", *lines]))

    def test_files_and_the_exit_status_carry_over(self) -> None:
        file = ["<!-- file: a/b.txt -->", "```text", "one", "two", "```"]
        console = ["```console", "$ cat a/b.txt; false", "...", "two", "$ echo $?", "1", "```"]
        self.assertEqual(self.faults(*file, *console), [])

    def test_wrong_examples_fail(self) -> None:
        for lines in (
            ["```console", "$ echo one", "two", "```"],
            ["```console", "$ echo one >&2", "```"],
            ["```console", "$ exit", "$ true", "```"],
            ["```yaml", "items: {potion: {maxStack: 0}}", "```"],
            ["```json", "{", "```"],
        ):
            with self.subTest(lines=lines):
                self.assertEqual(len(self.faults(*lines)), 1)

    def test_no_example_is_skipped_silently(self) -> None:
        for lines in (
            ["```sh", "$ true", "```"],
            ["```", "true", "```"],
            ["```python", "pass", "```"],
            ["```yaml", "potion: {}", "```"],
            ["```console", "true", "```"],
            ["```console", "$ true"],
            ["  ```console", "  $ true", "  ```"],
            ["<!-- file: a.txt -->", "", "```text", "```"],
        ):
            with self.subTest(lines=lines), self.assertRaises(PageError):
                self.faults(*lines)
