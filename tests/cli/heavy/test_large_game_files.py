"""The limits on workbooks, engines' files, wildcards, `cost` and the page of games, which are slow to reach."""

import zipfile

from support import MIB
from test_large_limits import MeasuredCase

WORKBOOK = {"sources": [{"file": "a.xlsx", "id": "{ID}"}]}
LINK = '<Relationship Id="{0}" Type="x/{0}" Target="{1}"/>'
PARTS = {
    "_rels/.rels": f"<Relationships>{LINK.format('officeDocument', 'book.xml')}</Relationships>",
    "_rels/book.xml.rels": f"<Relationships>{LINK.format('worksheet', 'sheet.xml')}</Relationships>",
    "book.xml": '<workbook><sheets><sheet name="Items" id="worksheet"/></sheets></workbook>',
}


def row(*cells):
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells) + "</row>"


def sheet(rows):
    return f"<worksheet><sheetData>{row('ID', 'Notes')}{rows}</sheetData></worksheet>"


class LargeGameFileTest(MeasuredCase):
    def workbook(self, xml):
        with zipfile.ZipFile(self.folder / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
            for name, text in {**PARTS, "sheet.xml": xml}.items():
                book.writestr(name, text)
        return WORKBOOK

    def test_a_workbooks_unpacked_size(self):
        rows = sheet("".join(row(f"a{index}", "x").replace("<row>", "<row>" + " " * 5000) for index in range(100_000)))
        others = sum(map(len, PARTS.values()))
        self.assert_limit(512 * MIB, lambda size: self.workbook(rows.ljust(size - others)), named="512 MiB")

    def test_a_workbooks_cells(self):
        def workbook(mebibytes):
            return self.workbook(sheet("".join(row(f"a{index}", "x" * (MIB - 64)) for index in range(mebibytes))))

        self.assert_limit(256, workbook, named="256 MiB")

    def test_a_workbooks_row(self):
        # The header is parsed in one piece with the row after it.
        others = len(row("ID", "Notes") + row("a", ""))
        self.assert_limit(16 * MIB, lambda size: self.workbook(sheet(row("a", "x" * (size - others)))), named="16 MiB")

    def assert_engine_file_size(self, name, head, line):
        def scene(size):
            lines = "".join(line.format(index) for index in range(64 * MIB // len(line.format(0)) - 100))
            self.write(name, (head + lines).ljust(size - 1) + "\n")
            return {"sources": [{"file": name, "id": "{$file}"}]}

        self.assert_limit(64 * MIB, scene, named="64 MiB")

    def test_a_file_of_godot(self):
        self.assert_engine_file_size("a.tres", "[gd_resource]\n[resource]\n", 'key{:07} = [1, 2, "three"]\n')

    def test_a_file_of_unity(self):
        head = "%YAML 1.1\n--- !u!114 &11400000\nMonoBehaviour:\n"
        self.assert_engine_file_size("a.asset", head, "  key{:07}: [1, 2, three]\n")

    def test_import_of_a_resource_with_more_keys_than_a_sheet_may_have_columns(self):
        keys = "".join(f"key{n} = 1\n" for n in range(17_000))
        self.write("p/ore.tres", f'[gd_resource]\n[ext_resource path="item.gd" id=1]\n[resource]\nscript = ExtResource(1)\n{keys}')
        self.command(["import", "p", "-o", "made.yaml"], 0)

    def test_files_that_a_wildcard_matches(self):
        def scene(count):
            for index in range(count):
                path = self.folder / f"rows/{index // 1000}/{index}.json"
                if not path.exists():
                    self.write(path, {"kind": "rare" if index == 0 else "cut"})
            return {"sources": [{"file": "rows/**/*.json", "id": "{$file}", "where": {"kind": "rare"}}]}

        self.assert_limit(1_000_000, scene)


class LargeAnswerTest(MeasuredCase):
    def test_items_that_a_cycle_ties_to_one_cost(self):
        def ring(count):
            items = {f"a{n}": {"price": 5} for n in range(count)}
            recipes = {f"r{n}": {"inputs": [f"a{n}"], "outputs": [f"a{(n + 1) % count}"], "coins": 1} for n in range(count)}
            entities = {"hero": {"character": {}}, "shop": {"shop": {"endless": ["a0"]}}}
            return {"items": items, "recipes": recipes, "entities": entities, "script": f"cost a{count - 1}"}

        self.attempt("s.json", ring(3000), 0)
        self.assertRegex(self.attempt("s.json", ring(5001), 2).stderr, "limit")

    def test_turns_in_a_page_of_games(self):
        def report(turns):
            task = {"entities": {"hero": {"character": {}}}, "goal": "dead hero", "task": {"maxSteps": turns}}
            self.write("t.jsonl", task)
            self.satchel("eval", "t.jsonl", "--agent", "sed -u s/.*/look/", "--out", f"{turns}.jsonl")
            return ["report", "t.jsonl", "--results", f"{turns}.jsonl", "-o", "games.html"]

        self.assert_command_limit(100_000, report)
