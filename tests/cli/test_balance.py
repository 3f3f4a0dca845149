"""`balance`, and what `diff` says of a patch."""

import csv

from support import REPOSITORY, CliTest

KEEP = str(REPOSITORY / "fixtures/faulty-keep.yaml")


class BalanceTest(CliTest):
    def changes(self, flag, patch, status=1):
        self.write("patched.json", {"include": [KEEP], **patch})
        changes = self.data("diff", flag, KEEP, "patched.json", status=status)
        return {(change["kind"], change["id"], change["where"]): change["after"] for change in changes}

    def test_a_name_stays_text_in_csv(self):
        scene = self.write("a.json", {"items": {"=1+1": {}, '-a, "b"': {}}, "audit": {"given": ["=1+1"]}})
        rows = list(csv.reader(self.satchel("balance", scene, "--only", "items", "--format", "csv").stdout.splitlines()))
        self.assertEqual(rows, [["id", "cost", "worth", "droppedBy", "killsFor50"], ["'-a, \"b\"", "", "0", "", ""], ["'=1+1", "0", "0", "", ""]])
        self.assertIn("--only", self.satchel("balance", scene, "--format", "csv", status=2).stderr)

    def test_a_dearer_ingredient_shows_in_the_margins(self):
        self.assertLess(self.changes("--balance", {"items": {"ore": {"price": 40}}})["recipes", "dagger", "margin"], 0)
        self.assertEqual(self.changes("--balance", {"items": {"ore": {"description": "Rusty"}}}, status=0), {})

    def test_definitions_cover_entities_and_settings(self):
        patch = {"entities": {"rat": {"drops": "new"}, "smith": {"shop": {"markup": 3}}}, "lootTables": {"new": {}}, "tickSeconds": 7}
        wanted = {("entities", "rat", "drops"): "new", ("entities", "smith", "shop markup"): 3, ("lootTables", "new", ""): {}, ("settings", "scene", "tickSeconds"): 7}
        self.assertEqual(self.changes("--definitions", patch), wanted)

    def test_a_chest_is_compared_by_its_table_and_not_by_its_roll(self):
        scene = {"items": {"a": {}, "b": {}}, "lootTables": {"t": {"entries": ["a"]}}, "entities": {"chest": {"inventory": {"contents": [{"table": "t"}]}}}}
        self.write("b.json", {"include": [self.write("a.json", scene)], "lootTables": {"t": {"entries": ["b"]}}})
        self.assertEqual(self.satchel("diff", "--definitions", "a.json", "b.json", status=1).stdout, 'lootTables t entries 0 item: "a" -> "b"\n')
