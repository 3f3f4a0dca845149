"""satchel play, from a pipe and on a terminal."""

import re

from support import PLAN, CliTest, each
from terminal import COLOUR, Terminal

UP, LEFT, CONTROL_C, CONTROL_D = "\x1b[A", "\x1b[D", "\x03", "\x04"


class PipedTest(CliTest):
    def play(self, *lines, options=()):
        return self.satchel("play", "game.yaml", *options, stdin="\n".join(lines)).stdout

    def test_it_explains_refusals_and_goes_on_after_errors(self):
        shown = self.play("go down", "add potoin", "", "# note", "add coin")
        self.assertRegex(shown, r"(?s)refused locked: Door is locked.*unknown-item.*potion.*Coin")
        self.assertNotIn("\x1b", shown)

    def test_the_panel_shows_at_the_start_and_when_the_bag_changes(self):
        shown = self.play("look", "add coin", "go down", "count coin", "open chest", "add gem", "undo")
        self.assertEqual(re.findall(r"┌ inventory (\d)/4", shown), ["0", "1", "2", "1"])

    def test_it_says_once_that_the_goal_is_reached(self):
        self.assertEqual(self.play(*PLAN, "look", options=["--player"]).count("goal is reached"), 1)

    def test_quit_ends_it(self):
        self.assertNotIn("Coin", self.play("quit", "add coin"))

    def test_a_recording_replays_from_anywhere(self):
        steps = ["add potion 3", "use potion", "go down", 'add gem data={"a": "b: #c"}', "add coin", "undo"]
        self.write("golden/notes.txt", "")
        for name in ("golden/tried.yaml", "tried.json"):
            self.play("dance", "add potoin", *steps, options=["--record", name])
            self.assertEqual(self.hash_of(self.folder / name, cwd="/"), self.hash_of("game.yaml", *each(*steps)))
        self.satchel("test", "--update")

    def test_a_recording_that_was_left_inside_a_transaction_replays(self):
        self.play("add coin", "begin", "add gem", options=["--record", "tried.yaml"])
        self.assertEqual(self.hash_of("tried.yaml"), self.hash_of("game.yaml", "-e", "add coin"))


class TerminalTest(CliTest):
    def prompt(self, *options, env=None):
        terminal = Terminal(self, "play", "game.yaml", *options, env=env)
        terminal.until(r"\n> ")
        return terminal

    def test_history_and_editing(self):
        terminal = self.prompt()
        terminal.enter("add coin 2")
        self.assertIn("coin ×4", terminal.enter(UP))
        self.assertIn("coin ×16", terminal.enter(UP + LEFT + "1"))

    def test_tab_completes_verbs_and_names(self):
        terminal = self.prompt()
        self.assertIn("potion ×2", terminal.enter("add pot\t 2"))
        self.assertIn("opened chest", terminal.enter("ope\t Che\t"))
        self.assertIn("picked-up", terminal.enter("tak\t ke\t from ch\t"))
        self.assertIn("locked", terminal.enter("go d\t"))
        self.assertIn("missing-items", terminal.enter("craf\t cr\t"))

    def test_tab_leaves_a_space_for_the_next_word(self):
        self.assertIn("opened chest", self.prompt().enter("ope\tche\t"))

    def test_colour_obeys_no_color(self):
        self.assertRegex(self.prompt().enter("add coin"), COLOUR)
        for env in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
            shown = self.prompt(env=env).enter("add coin")
            self.assertNotRegex(shown, COLOUR)
            self.assertIn("┌ inventory 1/4", shown)

    def test_accents_can_be_typed_in_any_locale(self):
        self.assertIn('said hero "épée 剣"', self.prompt(env={"LC_ALL": "C"}).enter("say épée 剣"))

    def test_control_d_leaves_and_the_recording_replays(self):
        terminal = self.prompt("--record", "tried.yaml")
        for step in PLAN:
            terminal.enter(step)
        terminal.press(CONTROL_D)
        terminal.rest()
        self.assertEqual(terminal.process.returncode, 0)
        self.satchel("run", "tried.yaml", "--strict", "-e", "expect has gem")

    def test_control_c_loses_no_recorded_step(self):
        terminal = self.prompt("--record", "tried.json")
        terminal.enter("add gem")
        terminal.press("add co" + CONTROL_C)
        self.satchel("run", "tried.json", "-e", "expect has gem")
