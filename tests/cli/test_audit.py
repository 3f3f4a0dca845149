"""audit, diff --definitions and report."""

import pathlib
from xml.etree import ElementTree

from support import CliTest

KEEP = pathlib.Path(__file__).resolve().parents[2] / "fixtures/faulty-keep.yaml"


class AuditTest(CliTest):
    def test_a_finding_points_to_its_row_in_a_sheet(self):
        self.write("Items.csv", "ID,Name\n1,Rope\n2,Old lamp\n")
        source = "{file: Items.csv, id: '{ID}', fields: {displayName: '{Name}'}}"
        self.write("s.yaml", f"sources: [{source}]\nentities: {{hero: {{inventory: {{contents: ['1']}}}}}}")
        self.assertIn("  Items.csv:3: 2 (Old lamp): no recipe", self.satchel("audit", "s.yaml", status=1).stdout)

    def test_exit_statuses(self):
        self.write("clean.yaml", f"include: [{KEEP}]\naudit: {{ignore: '*'}}")
        self.satchel("audit", "clean.yaml")
        self.satchel("audit", KEEP, "--only", "impossible-goal")
        self.satchel("audit", KEEP, "--only", "endless, dead-end", status=1)
        self.assertIn("undecided: unobtainable", self.satchel("audit", KEEP, "--timeout", 1e-9, status=3).stdout)
        self.assertIn("dead-end", self.satchel("audit", KEEP, "--only", "deadend", status=2).stderr)
        self.assertIn("player", self.satchel("audit", self.write("s.yaml", "items: {a: }"), status=2).stderr)

    def test_it_starts_where_the_script_ends(self):
        self.write("s.yaml", f"include: [{KEEP}]\nscript: [raise might 6]")
        self.satchel("audit", "s.yaml", "--only", "unwearable")

    def test_a_failed_expect_fails_it(self):
        self.write("s.yaml", f"include: [{KEEP}]\nscript: [raise might 6, expect has chalice]")
        self.assertIn("0 findings", self.satchel("audit", "s.yaml", "--only", "unwearable", "--junit", "audit.xml", status=1).stdout)
        cases = ElementTree.fromstring(self.read("audit.xml")).iter("testcase")
        self.assertEqual([(case.get("name"), len(case)) for case in cases], [("unwearable", 0), ("script", 1)])

    def test_junit_has_a_case_for_each_finding_and_each_clean_kind(self):
        report = self.write("audit.xml", "")
        self.satchel("audit", KEEP, "--only", "unreachable,impossible-goal", "--junit", report, status=1)
        cases = ElementTree.fromstring(self.read("audit.xml")).iter("testcase")
        self.assertEqual([(case.get("name"), len(case)) for case in cases], [("unreachable tower", 1), ("impossible-goal", 0)])

    def test_the_report_never_replaces_its_scene(self):
        self.write("s.yaml", f"include: [{KEEP}]")
        self.satchel("report", "s.yaml", "-o", "s.yaml", status=2)
        self.assertEqual(self.read("s.yaml"), f"include: [{KEEP}]")


class DefinitionsTest(CliTest):
    def test_changes_show_field_by_field(self):
        entries = "[{item: bar, chance: 0.5}, {item: tail, chance: 0.3}, {item: plate, chance: 0.01}]"
        recipes = "{smelt: {inputs: [{item: ore, count: 3}]}, pick: {outputs: [ore]}}"
        self.write("s.yaml", f"include: [{KEEP}]\nrecipes: {recipes}\nlootTables: {{rat: {{entries: {entries}}}}}")
        self.assertEqual(
            self.satchel("diff", "--definitions", KEEP, "s.yaml", status=1).stdout.splitlines(),
            [
                "recipes pick: added",
                "recipes smelt inputs 0 count: 2 -> 3",
                'lootTables rat entries 0: none -> {"item":"bar","chance":0.5}',
            ],
        )
        self.assertEqual(self.satchel("diff", "--definitions", KEEP, KEEP).stdout, "")
