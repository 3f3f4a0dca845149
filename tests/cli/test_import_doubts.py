"""`import` reads a table correctly, or exits with 2 and says what it could not tell."""

import json

from support import CliTest

ITEMS = "id,name,price\nore,Ore,1\ncoal,Coal,2\nbar,Bar,5\nslag,Slag,0\n"


class ImportCase(CliTest):
    def imported(self, *paths):
        self.said = self.satchel("import", *paths, "-o", "scene.yaml").stderr
        return self.world()

    def world(self):
        return json.loads(self.read(self.snapshot(scene="scene.yaml")))

    def assert_told(self, cause, *paths):
        self.assertIn(cause, self.satchel("import", *paths, "-o", "scene.yaml", status=2).stderr)


class ItemTablesTest(ImportCase):
    def test_the_header_and_the_separator(self):
        for sheet in (
            "Ding,Art,Wert\nsword,Weapon,3\nkey,Armor,-\n",
            "Name,Foo,Bar\nsword,Weapon,x\nkey,Quest,Item\n",
            "Loot, chapter 1\nDing,Art,Wert\nsword,x,3\nkey,y,4\n",
            'Name\tFoo\nsword\t"Weapon, armor, gold"\nkey\ty\n',
            "sep=|\nID|Foo\nsword|a, b\nkey|c, d\n",
            "```csv\nid\nsword\nkey\n```\n",
            ",Foo,Bar\nsword,1,x\nkey,2,y\n",
            ",id,name\n0,sword,A\n1,key,B\n",
        ):
            with self.subTest(sheet):
                self.assertEqual(list(self.imported(self.write("a.csv", sheet))["items"]), ["sword", "key"])

    def test_a_table_that_has_no_header(self):
        self.assert_told("no header", self.write("a.csv", "key,Armor,5\nsword,Weapon,10\n"))
        self.assert_told("whether line 1 is the header", self.write("a.csv", "sword\naxe\nkey\n"))
        self.assert_told("map of columns", self.write("a.json", {"id": {"0": "a"}, "name": {"0": "A"}}))

    def test_a_bad_cell_is_named_and_the_scene_is_right_once_it_is_mended(self):
        for row, cause in (("axe,Axe,10g", "10g"), (",Axe,10", "no id"), ("#REF!,Axe,10", "#REF!"), ("axe,#N/A,10", "#N/A")):
            with self.subTest(row):
                self.assert_told(cause, self.write("a.csv", ITEMS + row))
                self.write("a.csv", ITEMS + "axe,Axe,10")
                self.assertEqual(self.world()["items"]["axe"], {"displayName": "Axe", "price": 10})
                self.assertIn("wallet", self.world()["entities"]["hero"])

    def test_sums_and_comments_are_skipped_aloud(self):
        items = self.imported(self.write("a.csv", ITEMS + "# axe,Axe,3\nTotal,,8\n"))["items"]
        self.assertEqual(list(items), ["ore", "coal", "bar", "slag"])
        self.assertIn('"# axe" or "Total"', self.said)

    def test_an_item_that_is_not_stackable_has_no_stack_size(self):
        items = self.imported(self.write("a.csv", "id,stackable,max stack\na,TRUE,20\nb,FALSE,20\n"))["items"]
        self.assertEqual([item.get("maxStack", 1) for item in items.values()], [20, 1])

    def test_a_list_that_is_not_of_items(self):
        path = self.write("a.json", {"body": [{"id": "axe"}], "imports": [{"path": "more.json"}]})
        self.assertEqual(list(self.imported(path)["items"]), ["axe"])
        self.assertIn('left out the rows at "/imports"', self.said)

    def test_unreals_tags_in_json(self):
        rows = [{"Name": "sword", "Tags": {"GameplayTags": [{"TagName": "A.B"}], "ParentTags": [{"TagName": "A"}]}}]
        self.assertEqual(self.imported(self.write("a.json", rows))["items"]["sword"]["tags"], ["A.B"])


class RecipeTablesTest(ImportCase):
    def files(self, table):
        return self.write("i.csv", ITEMS), self.write("r.csv" if isinstance(table, str) else "r.json", table)

    def test_the_ways_to_write_two_ore_for_three_bars(self):
        wanted = {"inputs": [{"item": "ore", "count": 2}], "outputs": [{"item": "bar", "count": 3}]}
        for table in (
            [{"id": "x", "ingredients": ["ore"], "ingredient_counts": [2], "products": ["bar"], "product_counts": [3]}],
            [{"ingredients": [{"name": "ore", "amount": 2}], "results": [{"name": "bar", "amount": 3}]}],
            [{"ingredients": {"ore": 2}, "result": {"item": "bar", "count": 3}}],
            "id,ingredients,ingredient_counts,products\nx,ore,2,bar x3\n",
            [{"Source": "2 ore", "Make": [{"Item": "bar", "Amount": 3}]}],
            "Result,Yield,Ingredient,Amount\nbar,3,ore,2\n",
            "Recipe,Input 1,Qty 1,Output 1,Output 1 Qty\nx,ore,2,bar,3\n",
            "Recipe,Needs,Yield\nBar,2 ore,3\n",
            "id,price,ingredients,yield\nbar,5,2 ore,3\n",
        ):
            with self.subTest(table):
                world = self.imported(*self.files(table))
                self.assertEqual(list(world["recipes"].values()), [wanted])
                self.assertEqual(list(world["items"]), ["ore", "coal", "bar", "slag"])

    def test_what_cannot_be_told(self):
        for table, cause in (
            ("id,ingredients,counts,products\nx,ore;coal,2;1,bar\n", "cannot pair"),
            ("id,takes,result\nx,ore,bar\n", "look like recipes"),
            ("id,takes,gives\nx,2 ore,bar\n", "whether the rows are items"),
            ("id,ingredients,gives\nx,ore,bar\n", "what each recipe"),
            ("id,ingredients,result,byproduct\nx,ore,bar,slag\n", "byproduct"),
            ("Result,Ingredient,Amount\nbar,ore,2\nbar,coal,1\n", "a row for each ingredient"),
            ([{"inputs": {"ore": 1}, "outputs": [{"name": "bar", "bonus_amount": 2, "amount": 1}]}], "amount"),
        ):
            with self.subTest(table):
                self.assert_told(cause, *self.files(table))

    def test_an_id_that_two_tables_have(self):
        more = self.write("j.csv", "id,name\nore,Other ore\n")
        self.assert_told("two tables have that id", *self.files("id,needs,makes\nx,ore,bar\n"), more)
