"""init, help and completion."""

import re
import shlex
import shutil
import unittest

from support import CliTest
from terminal import Terminal

COMMANDS = ("init import play run dump tree do diff check test audit balance report verify solve fuzz tasks eval "
            "serve mcp room join help schema completion").split()


class InitTest(CliTest):
    def test_from_init_to_a_regression(self):
        self.satchel("init", "my game/v1")
        project = self.folder / "my game/v1"
        self.satchel("check", "game.yaml", "golden/healing.yaml", cwd=project)
        self.satchel("test", cwd=project)
        self.write("my game/v1/game.yaml", self.read("my game/v1/game.yaml").replace("amount: 25", "amount: 20"))
        self.assertIn("+  healed hero 20", self.satchel("test", cwd=project, status=1).stdout)
        self.satchel("test", "--update", cwd=project)
        self.satchel("test", cwd=project)

    def test_the_command_that_it_suggests_can_be_pasted(self):
        for folder in ("my game", "it's$x"):
            suggestion = self.satchel("init", folder).stdout.split("next: satchel ")[1]
            self.satchel(*shlex.split(suggestion))

    def test_it_overwrites_nothing(self):
        before = self.read("game.yaml")
        self.assertIn("game.yaml", self.satchel("init", status=2).stderr)
        self.satchel("init", "game.yaml", status=2)
        self.assertEqual(self.read("game.yaml"), before)
        self.assertFalse(self.exists("golden"))


class HelpTest(CliTest):
    def test_each_command_is_listed_and_has_an_example(self):
        overview = self.satchel("help").stdout
        self.assertEqual(self.satchel("--help").stdout, overview)
        self.assertEqual(re.findall(r"(?m)^  (\w+)  ", overview), COMMANDS)
        for command in COMMANDS:
            with self.subTest(command):
                text = self.satchel(command, "--help").stdout
                self.assertIn(f"Example: satchel {command}", text)
                self.assertIn(text, self.satchel("help", command).stdout)

    def test_each_verb_has_an_example_that_parses(self):
        verbs = sorted(set(re.findall(r"(?m)^  ([a-z-]+)\b", self.satchel("help", "verbs").stdout)))
        self.assertGreater(len(verbs), 60)
        examples = [re.search(r"(?m)^  Example: (.*)", self.satchel("help", verb).stdout)[1] for verb in verbs]
        replies = self.satchel("serve", "game.yaml", stdin="\n".join(examples)).stdout.splitlines()
        for example, reply in zip(examples, replies, strict=True):
            self.assertNotRegex(reply, r'"error":"(syntax|unknown-verb)"', example)

    def test_a_misspelt_topic_gets_the_nearest(self):
        self.assertIn("craft", self.satchel("help", "crafy", status=2).stderr)

    def test_version(self):
        self.assertRegex(self.satchel("--version").stdout, r"\Asatchel \d+\.\d+\.\d+\n\Z")


class CompletionTest(CliTest):
    # What is typed, and what Tab makes of it.
    CASES = {
        "sol": "solve",
        "run gam": "run game.yaml",
        "run game.yaml --str": "run game.yaml --strict",
        "run game.yaml --format y": "run game.yaml --format yaml",
        "run game.yaml --format=y": "run game.yaml --format=yaml",
        "run game.yaml --show steps,tr": "run game.yaml --show steps,tree",
        "run game.yaml --load=gam": "run game.yaml --load=game.yaml",
        "do --as gam": "do --as game.yaml",
        "run game.yaml -e uneq": "run game.yaml -e unequip",
        "test --pr": "test --prune",
        "help salv": "help salvage",
        "do world.json uneq": "do world.json unequip",
        "completion z": "completion zsh",
    }

    def complete_in(self, shell, set_up):
        """Types each case into a real shell, where `satchel` only shows the words that it gets."""
        self.write("script", self.satchel("completion", shell[0]).stdout)
        self.write("set-up", f'{set_up}\nsource ./script\nsatchel() {{ echo "$*" >> typed; }}\n')
        terminal = Terminal(self, *shell[1:], program=shell[0], env={"PS1": "> ", "HISTFILE": "history"})
        for line in ["source ./set-up", *(f"satchel {typed}\t" for typed in self.CASES)]:
            terminal.press(f"{line}; echo $((6 * 7))!\r")
            terminal.until("42!")
        self.assertEqual(self.read("typed").splitlines(), list(self.CASES.values()))

    def test_bash_offers_the_values_right_after_the_equals_sign(self):
        self.write("script", self.satchel("completion", "bash").stdout)
        for words, offered in (
            ("run --format =", "text json jsonl yaml"),
            ("run --show =", "steps state tree steps,state steps,tree state,tree"),
            ("run --format=j", "--format=json --format=jsonl"),
            ("do --as =", ""),
        ):
            probe = f"source ./script; COMP_WORDS=(satchel {words}); COMP_CWORD={len(words.split())}; _satchel"
            shell = self.start("-c", probe + '; echo "${COMPREPLY[*]}"', program="bash")
            self.assertEqual(shell.stdout.read().decode(), offered + "\n")

    def test_bash(self):
        self.complete_in(["bash", "--norc", "--noprofile"], "")

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh(self):
        self.complete_in(["zsh", "-f"], "autoload -U compinit; compinit -u -D")
