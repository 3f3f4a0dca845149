"""satchel check."""

import re

from support import CliTest

# Each line that ends in a comment has one problem, whose message holds the comment's word.
FAULTY = """\
items:
  potion: {maxStack: 0}  # maxStack
  " padded": {}  # id
  scroll: {teaches: nothing}  # nothing
  wand:
    hooks:
      use: [add potoin]  # potion
  boots: {max_stack: 2}  # maxStack
recipes:
  brew: {inputs: [{item: herb}], outputs: [potion]}  # herb
entities:
  hero:
    character: {}
    helth: 3  # health
    at: nowhere  # nowhere
  chest:
    inventory: {contents: [wnad]}  # wand
    hooks:
      open: [dance]  # dance
      close:
        - say fine
        - add wand 0  # 0
goal: has scrol  # scroll
script: |
  add wand
  add scrool  # scroll
  craft bew  # brew
  move  # move
"""


class CheckTest(CliTest):
    def problems(self, *files):
        done = self.satchel("check", *files, status=2)
        lines = (done.stdout + done.stderr).splitlines()
        for line in lines:
            self.assertRegex(line, r"^[^:]+:\d+:\d+: (error|warning): ")
        return [(file, int(line), int(column), rest) for file, line, column, rest in
                (re.split(":", line, maxsplit=3) for line in lines)]

    def test_good_files_pass_in_silence(self):
        self.write("s.yaml", "include: [game.yaml]\nscript: [spawn imp, despawn imp, go down, try add nothing]\n")
        done = self.satchel("check", "game.yaml", "s.yaml", self.snapshot())
        self.assertEqual(done.stdout + done.stderr, "")

    def test_tags_that_differ_in_case_draw_a_warning_without_any_condition(self):
        self.assertIn("differ in letter case", self.satchel("check", self.write("s.yaml", "items: {a: {tags: [Ore]}, b: {tags: [ore]}}")).stderr)

    def test_an_entity_that_would_stack_is_reported_at_its_place(self):
        self.assertEqual(self.problems(self.write("s.yaml", "items:\n  box: {maxStack: 5, entity: {}}"))[0][1], 2)

    def test_every_problem_is_reported_in_one_pass(self):
        problems = self.problems(self.write("bad.yaml", FAULTY))
        expected = {n: line.split("# ")[1] for n, line in enumerate(FAULTY.splitlines(), 1) if "# " in line}
        self.assertEqual([line for _, line, _, _ in problems], list(expected))
        for _, line, _, message in problems:
            self.assertIn(expected[line], message)

    def test_columns_point_at_the_fault_in_yaml_and_json(self):
        for name, text in (("a.yaml", "items: {gem: {maxStack: many}}"),
                           ("a.json", '{"items": {"gem": {"maxStack": "many"}}}')):
            column = re.search(r'"?many', text).start() + 1
            self.assertEqual(self.problems(self.write(name, text))[0][:3], (name, 1, column))

    def test_a_problem_in_an_include_names_that_file(self):
        self.write("base/items.yaml", "items:\n  gem: {width: 99}\n")
        self.write("top.yaml", "include: [base/items.yaml]\n")
        self.assertEqual([problem[:2] for problem in self.problems("top.yaml")], [("base/items.yaml", 2)])

    def test_one_bad_file_does_not_hide_the_next(self):
        files = [self.write("a.yaml", "items: [\n"), self.write("b.json", "{,}"), self.write("c.yaml", "itmes: {}")]
        self.assertEqual([problem[0] for problem in self.problems(*files, "game.yaml")], files)

    def test_names_that_only_a_run_can_tell(self):
        script = "  add coin to chets\n  add coin\n  as imp look\n  begin\n"
        self.write("s.yaml", "include: [game.yaml]\nscript: |\n" + script)
        self.assertEqual([problem[1] for problem in self.problems("s.yaml")], [3, 5, 6])

    def test_a_warning_is_given_once_and_does_not_fail(self):
        self.write("a.yaml", "items: {gem: {mesh: a}, orb: {mesh: b}}")
        self.assertRegex(self.satchel("check", "a.yaml").stderr, r"\Aa.yaml:1:\d+: warning: .*mesh.*\n\Z")
