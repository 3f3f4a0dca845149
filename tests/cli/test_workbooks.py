"""Workbooks as spreadsheets and libraries write them, and as disks damage them."""

import datetime
import io
import json
import zipfile

import openpyxl
from support import CliTest

SOURCE = {"file": "a.xlsx", "id": "{ID}", "fields": {"displayName": "{Item name}", "price": "{Price}"}}
AXE = {"axe": {"displayName": "Axe & co", "price": 12}}
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def saved(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def links(*targets):
    each = "".join(f'<Relationship Id="{name}" Type="{LINKS}/{kind}" Target="{part}"/>' for name, kind, part in targets)
    return f"<Relationships>{each}</Relationships>"


def by_hand(rows, strings="", settings=""):
    """Its elements have a prefix, and its parts have unusual names."""
    parts = {
        "_rels/.rels": links(("a", "officeDocument", "/Book/main.xml")),
        "Book/": "",
        "Book/main.xml": f'<x:workbook xmlns:x="{MAIN}"><x:sheets><x:sheet name="Gear" sheetId="1" r:id="z"/></x:sheets>{settings}</x:workbook>',
        "Book/_rels/main.xml.rels": links(("z", "worksheet", "../nine.xml"), ("s", "sharedStrings", "texts.xml")),
        "Book/texts.xml": f"<sst>{strings}</sst>",
        "nine.xml": f'<?xml version="1.0"?>\n<worksheet><sheetData>{rows}</sheetData></worksheet>',
    }
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, text)
    return stream.getvalue()


def inline(*texts):
    return "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)


HEADER = f"<row>{inline('ID', 'Item name', 'Price')}</row>"


class WorkbookTest(CliTest):
    def scene(self, data, **keys):
        self.write("a.xlsx", data)
        return self.write("scene.json", {"sources": [{**SOURCE, **keys}]})

    def items(self, data, **keys):
        return json.loads(self.read(self.snapshot(scene=self.scene(data, **keys))))["items"]

    def refusal(self, data, **keys):
        done = self.satchel("check", self.scene(data, **keys), status=2)
        return done.stdout + done.stderr

    def test_a_title_gaps_and_a_note_beside_the_table(self):
        rows = [["Gear, version 3"], [], [None, "ID", "Item\nname", None, "Price"], [], [None, "axe", " Axe & co", None, 12.0, None, "check"]]
        self.assertEqual(self.items(saved({"Notes": [["Read me"]], "Gear": rows})), AXE)

    def test_rich_text_inline_text_and_a_shared_formula(self):
        strings = '<si><r><t xml:space="preserve">Item</t></r><r><t xml:space="preserve"> </t></r><r><t>name</t></r><rPh><t>no</t></rPh></si>'
        rows = f'<row r="2">{inline("ID")}<c t="s"><v>0</v></c>{inline("Price")}</row>'
        rows += f'<row r="7">{inline("axe", "Axe &amp; co")}<c r="C7"><f t="shared" si="0"/><v>11.999999999999998</v></c></row>'
        self.assertEqual(self.items(by_hand(rows, strings)), AXE)

    def test_a_banner_is_no_item_and_a_percentage_keeps_its_sign(self):
        book = openpyxl.Workbook()
        for row in (["ID", "Item name", "Price"], ["Tools"], ["axe", 0.07, 12]):
            book.active.append(row)
        book.active.merge_cells("A2:C2")
        book.active["B3"].number_format = "0%"
        book.save(stream := io.BytesIO())
        self.assertEqual(self.items(stream.getvalue()), {"axe": {"displayName": "7%", "price": 12}})

    def test_the_sheet_is_named_if_several_would_do(self):
        rows = [["ID", "Item name", "Price"], ["axe", "Axe & co", 12]]
        book = saved({"Old": rows[:1], "New": rows})
        self.assertIn('the sheets "Old" and "New"', self.refusal(book))
        self.assertIn('has no sheet "Mew"; it has "Old" and "New"', self.refusal(book, sheet="Mew"))
        self.assertEqual(self.items(book, sheet="new"), AXE)

    def test_an_error_names_the_sheet_and_the_cell(self):
        for cell, cause in (("=1+1", "no value for this formula"), (datetime.date(2024, 1, 3), '"2024-01-03"'), ("#DIV/0!", "error value")):
            with self.subTest(cell):
                said = self.refusal(saved({"Gear": [["ID", "Item name", "Price"], ["axe", "Axe", cell]]}))
                self.assertIn('a.xlsx:2:3: error: sheet "Gear", cell C2, column "Price": ', said)
                self.assertIn(cause, said)

    def test_a_zero_that_was_never_calculated(self):
        rows = HEADER + f"<row>{inline('axe', 'Axe')}<c><f>6*2</f><v>0</v></c></row>"
        self.assertIn("no value for this formula", self.refusal(by_hand(rows, settings='<x:calcPr fullCalcOnLoad="1"/>')))
        self.assertEqual(self.items(by_hand(rows))["axe"]["price"], 0)

    def test_damage_is_refused(self):
        whole = by_hand(HEADER + "".join(f"<row>{inline(f'item{n}', n * n)}</row>" for n in range(300)))
        middle = whole.index(b"nine.xml") + 400
        for data, cause in (
            (whole[: len(whole) // 2], "not a whole .xlsx workbook"),
            (b"ID,Item name,Price\n", "not a whole .xlsx workbook"),
            (whole[:middle] + b"\0\0\0\0" + whole[middle + 4 :], "cannot be unpacked"),
            (by_hand(HEADER + "<row><c></row>"), "ill-formed"),
            (by_hand(HEADER + '<row><c t="s"><v>4</v></c></row>'), "a text that is not in it"),
            (by_hand('<row r="2"/><row r="2"/>'), "out of order"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.refusal(data))

    def test_what_is_too_large_is_refused_before_it_is_unpacked(self):
        whole = by_hand(HEADER)
        size = whole.rindex(b"PK\1\2") + 24
        self.assertIn("limit of 512 MiB", self.refusal(whole[:size] + (600 << 20).to_bytes(4, "little") + whole[size + 4 :]))
        repeated = by_hand(HEADER + '<row><c t="s"><v>0</v></c></row>' * 300, f"<si><t>{'x' * (1 << 20)}</t></si>")
        self.assertIn("limit of 256 MiB", self.refusal(repeated))
