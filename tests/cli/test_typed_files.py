"""Files as people save and type them give the clean file's result, or a message that names the cause."""

import json

from support import CliTest

SCENE = """\
items:
  potion: {displayName: Élixir 薬, maxStack: 5, weight: 0.5}
entities:
  hero:
    character: {bagSlots: 10}
    health: {current: 50, maximum: 100}
    stats:
      speed: 1.5
script: |
  add potion 2
  add Élixir 薬
"""
SCRIPT = "add Élixir 薬 3\n# café\nwait 1.5\nsplit 0 1 to 4\n"
ENCODINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no last line break": lambda text: text.rstrip().encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode() + b"\n\n",
}
# With what the message must say, if it is refused.
FOREIGN_ENCODINGS = {
    "UTF-16 LE": (lambda text: b"\xff\xfe" + text.encode("utf-16-le"), "UTF-"),
    "UTF-16 BE": (lambda text: b"\xfe\xff" + text.encode("utf-16-be"), "UTF-"),
    "UTF-16 without a BOM": (lambda text: text.encode("utf-16-le"), "UTF-"),
    "Windows-1252": (lambda text: text.encode("cp1252", "replace"), "UTF-8"),
    "CR alone": (lambda text: text.replace("\n", "\r").encode(), "(?i)line|carriage|CR"),
}


class Saved:
    """`arguments` read the file `name`, whose clean content is `text`."""

    def outcome(self, content, status=None):
        self.write(self.name, content)
        return self.satchel("dump", *self.arguments, status=status)

    def assert_same(self, content):
        self.assertEqual(self.outcome(content, 0).stdout, self.outcome(self.text, 0).stdout)

    def assert_same_or_told(self, content, cause):
        done = self.outcome(content)
        if done.returncode != 0 or done.stdout != self.outcome(self.text, 0).stdout:
            self.assertTrue(done.stderr, "a silent misread")
            self.assertIn(self.name, done.stderr)
            self.assertRegex(done.stderr, cause)

    def test_usual_encodings(self):
        for label, encode in ENCODINGS.items():
            with self.subTest(label):
                self.assert_same(encode(self.text))

    def test_foreign_encodings(self):
        for label, (encode, cause) in FOREIGN_ENCODINGS.items():
            with self.subTest(label):
                self.assert_same_or_told(encode(self.text), cause)

    def test_typing(self):
        for clean, typed, cause in self.edits:
            with self.subTest(ascii(typed)):
                self.assertIn(clean, self.text)
                content = self.text.replace(clean, typed, 1)
                self.assert_same_or_told(content, cause) if cause else self.assert_same(content)

    def test_another_locale(self):
        clean = self.outcome(self.text, 0).stdout
        for locale in ("C", "C.UTF-8", "de_DE.UTF-8", "tr_TR.ISO-8859-9"):
            self.assertEqual(self.satchel("dump", *self.arguments, env={"LC_ALL": locale}).stdout, clean)


class YamlSceneTest(Saved, CliTest):
    name, text = "mes scènes/le jeu.yaml", SCENE
    arguments = [name]
    # What is clean, what is typed in its place, and what a refusal must say; None if it must be read.
    edits = [
        ("maxStack: 5", "maxStack :   5.0", None), ("bagSlots: 10", "bagSlots: 010", None),
        ("items:", "---\ngoal:\nitems:", None), ("maxStack: 5", 'maxStack: "5"', "maxStack"),
        ("maxStack", "MaxStack", "maxStack"), ("maxStack", "max_stack", "maxStack"), ("items", "Items", "items"),
        ("maxStack: 5", "maxStack:5", "maxStack"), ("maxStack: 5", "maxStack:\u00a05", "maxStack"),
        ("maxStack: 5", '"maxStack ": 5', "maxStack"), ("hero:", "Hero:", "Hero"),
        ("speed: 1.5", "speed: 1,5", "1,5"), ("weight: 0.5", "weight: 0,5", "comma|0,5"),
        ("maximum: 100", "maximum: 1,00", "comma|1,00"), ("    stats:", "\tstats:", "(?i)tab"),
        ("    stats:", "\u00a0\u00a0\u00a0\u00a0stats:", "(?i)space|00a0"), ("items:", " items:", "indent|document"),
        ("Élixir 薬,", '"Élixir 薬,', "quot"), ("bagSlots: 10", "bagSlots: １０", "bagSlots"),
    ]

    def test_a_comment_does_not_swallow_lines_that_end_in_cr(self):
        encode, cause = FOREIGN_ENCODINGS["CR alone"]
        self.assert_same_or_told(encode("# My game\n" + self.text), cause)


class JsonSceneTest(Saved, CliTest):
    name = "le jeu.JSON"
    text = json.dumps({"items": {"potion": {"name": "Élixir 🧪", "weight": 0.5}}, "script": ["add Élixir 🧪"],
                       "entities": {"hero": {"character": {"bagSlots": 10}}}}, indent=2, ensure_ascii=False)
    arguments = [name]
    edits = [
        ("🧪", "\\ud83e\\uddea", None), ("  ", "\t", None), ("10", "1e1", None), ("10", '"10"', "bagSlots"),
        ("0.5", "0,5", ":5:"), ("0.5", "0.5,", ":[56]:"), ("0.5", '0.5, "weight": 2', "weight"),
        ('"weight"', "“weight”", ":5:"), ("0.5", "0.5 // half", ":5:"),
    ]


class ScriptTest(Saved, CliTest):
    name, text = "mes étapes.txt", SCRIPT
    arguments = ["scene.yaml", name]
    edits = [
        ("add Élixir 薬 3", " \tADD   éLIXIR \t薬\t3  # three", None), ("Élixir 薬", '"Élixir 薬"', None),
        (" to ", " TO ", None), (" 3", ' count="3"', "count"), (" 3", " 3.0", "3.0"), (" 3", " +3", r"\+3"),
        ("1.5", "1,5", "1,5"), ("1.5", "1.5s", "1.5s"), ("add ", "add\u00a0", "(?i)space|00a0"),
        ("Élixir", "E\u0301lixir", "lixir"), ("Élixir 薬", "“Élixir 薬”", "lixir"), (" 3", " x3", "x3"),
    ]

    def setUp(self):
        super().setUp()
        self.write("scene.yaml", SCENE)

    def test_standard_input_is_read_as_a_file_is(self):
        clean = self.outcome(self.text, 0).stdout
        for encode in ENCODINGS.values():
            self.assertEqual(self.satchel("dump", "scene.yaml", "-", stdin=encode(self.text)).stdout, clean)


class SaveTest(Saved, CliTest):
    name = "ma partie.json"
    arguments = ["game.yaml", "--load", name]
    text = """\
{"satchel": 1, "engine": {
  "inventory": {"slots": [{"item": "potion", "count": 3, "data": {"by": "Zoé"}}, null]},
  "health": {"current": 72.5}}}
"""
    edits = [
        ("3", "3.0", None), ('"health"', '"wallet": null, "health"', None), ("3", '"3"', "count"),
        ("72.5", '"72,5"', "72,5"), ("72.5", "72,5", ":3:"), ('"count"', '"Count"', "count"),
        ('"engine"', '"Engine"', "engine"), ('"slots"', '"Slots"', "slots"), ('"current"', '"Current"', "current"),
        ('"inventory"', '"Inventory"', "inventory"), ('"potion"', '""', "item"),
    ]

    def test_an_empty_or_cut_file_is_no_save(self):
        for length in (0, 1, 40, len(self.text) - 2):
            self.assertIn(self.name, self.outcome(self.text[:length], 2).stderr)
