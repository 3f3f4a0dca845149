"""What `import` makes of a whole project, and of tables of loot and shops."""

import json
import shutil

from support import REPOSITORY, CliTest

ITEMS = "id,name,price\nore,Ore,2\ngem,Gem,9\n"


class ProjectTest(CliTest):
    def imported(self, *paths):
        done = self.satchel("import", *paths, "-o", "made.yaml")
        self.said = done.stdout + done.stderr
        return json.loads(self.read(self.snapshot(scene="made.yaml")))

    def test_godot_with_the_defaults_of_its_scripts(self):
        game = self.imported(str(REPOSITORY / "fixtures/godot"))
        self.assertIn("5 items, 2 recipes, 1 loot table and 1 shop", self.said)
        self.assertEqual(game["items"]["coal"], {"displayName": "Coal", "maxStack": 20, "price": 1})
        self.assertEqual(game["recipes"]["forge_pick"], {"inputs": [{"item": "bar", "count": 3}], "outputs": [{"item": "pick"}], "seconds": 1})
        self.assertEqual(game["lootTables"]["golem"]["entries"], [{"item": "ore", "chance": 1}, {"item": "ruby", "chance": 0.05}])
        self.assertEqual((game["entities"]["golem"]["drops"], game["entities"]["smith"]["shop"]), ("golem", {"endless": ["ore", "coal"]}))

    def test_unity_with_references_to_items_that_have_ids(self):
        game = self.imported(str(REPOSITORY / "fixtures/unity"))
        self.assertEqual(game["items"]["3"], {"displayName": "Tonic", "maxStack": 10, "price": 9})
        self.assertEqual(game["recipes"]["BrewTonic"], {"inputs": [{"item": "1", "count": 3}, {"item": "2"}], "outputs": [{"item": "3"}]})

    def test_repeated_ids_give_way_to_the_files_and_the_rest_is_named(self):
        for name, script in (("axe", "item"), ("saw", "item"), ("forest", "biome")):
            self.write(f"p/{name}.tres", f'[gd_resource]\n[ext_resource path="res://{script}.gd" id=1]\n[resource]\nscript = ExtResource(1)\nid = 0\n')
        self.assertEqual(list(self.imported("p")["items"]), ["axe", "saw"])
        self.assertIn("read nothing from p/forest.tres (script biome)", self.said)

    def write_godot_item(self, name):
        self.write("p/project.godot", "")
        self.write(f"p/{name}.tres", '[gd_resource]\n[ext_resource path="res://code/item.gd" id=1]\n[resource]\nscript = ExtResource(1)\n')

    def test_a_script_inherits_defaults_through_a_relative_path(self):
        self.write("p/code/base.gd", "extends Resource\n@export var max_stack: int = 20\n")
        self.write("p/code/item.gd", 'extends "base.gd"\n')
        self.write_godot_item("ore")
        self.assertEqual(self.imported("p")["items"]["ore"]["maxStack"], 20)

    def test_a_monster_that_refers_to_a_loot_table_and_a_folder_that_godot_ignores(self):
        shutil.copytree(REPOSITORY / "fixtures/godot", self.folder / "p")
        shutil.copytree(self.folder / "p/items", self.folder / "p/old")
        self.write("p/old/.gdignore", "")
        self.write("p/enemy.gd", "extends Resource\n@export var max_health: int = 7\n")
        self.write("p/Imp.tres", '[gd_resource]\n[ext_resource path="res://enemy.gd" id=1]\n[ext_resource path="res://monsters/golem.tres" id=2]\n'
                                 "[resource]\nscript = ExtResource(1)\nspoils = ExtResource(2)\n")
        game = self.imported("p")
        self.assertEqual((game["entities"]["imp"]["drops"], game["entities"]["imp"]["health"]["current"], len(game["items"])), ("golem", 7, 5))

    def test_odd_resources_do_not_stop_the_import(self):
        self.write_godot_item("ore")
        self.write("p/odd.tres", "[gd_resource]\n[resource]\nthings = [{}]\n")
        self.assertEqual(list(self.imported("p")["items"]), ["ore"])

    def test_an_items_json_does_not_make_a_folder_rpg_makers(self):
        self.write("p/Items.json", [{"id": "ore", "name": "Ore"}, {"id": "bar", "name": "Bar"}])
        self.write("p/Recipes.csv", "ID,Ingredients,Output\nsmelt,2 ore,bar\n")
        self.assertEqual(list(self.imported("p")["recipes"]), ["smelt"])

    def test_a_broken_table_in_a_folder_fails_the_import(self):
        self.write("p/items.csv", ITEMS)
        self.write("p/recipes.csv", 'ID,Ingredients,Output\ncut,"2 ore,gem\n')
        self.assertIn("recipes.csv:2:", self.satchel("import", "p", "-o", "made.yaml", status=2).stderr)

    def test_a_workbook_with_three_tables(self):
        game = self.imported(str(REPOSITORY / "fixtures/Balance.xlsx"))
        self.assertIn("4 items, 1 recipe, 1 loot table", self.said)
        self.assertEqual(game["lootTables"]["Cave Bat"]["entries"], [{"item": "wing", "chance": 0.35, "count": [1, 2]}, {"item": "resin", "chance": 0.025}])
        self.assertIn('{item: "{Material *}", count: "{Amount *}"}', self.read("made.yaml"))

    def test_the_ways_to_write_loot(self):
        for name, table in (
            ("loot.csv", "id,Item1,Chance1,Item2,Chance2\nbat,ore,0.5,gem,0.1\n"),
            ("drops.csv", "Monster,Item,Rate\nbat,ore,50\nbat,gem,10\n"),
            ("monsters.json", [{"id": "bat", "hp": 3, "drops": [{"item": "ore", "chance": 0.5}, {"item": "gem", "chance": 0.1}]}]),
            ("mobs.json", [{"id": "bat", "drop_items": ["ore", "gem"], "drop_chances": [50, 10]}]),
        ):
            with self.subTest(name):
                game = self.imported(self.write("items.csv", ITEMS), self.write(name, table))
                self.assertEqual(game["lootTables"]["bat"]["entries"], [{"item": "ore", "chance": 0.5}, {"item": "gem", "chance": 0.1}])

    def test_the_ways_to_write_a_shop(self):
        for name, table in (("shops.csv", "Shop,Item\nOld Tom,ore\nOld Tom,gem\n"), ("shops.json", [{"id": "Old Tom", "items": ["ore", "gem"]}])):
            with self.subTest(name):
                game = self.imported(self.write("items.csv", ITEMS), self.write(name, table))
                self.assertEqual(game["entities"]["old-tom"]["shop"], {"endless": ["ore", "gem"]})

    def test_rpg_makers_enemies_and_shops(self):
        self.write("p/data/Items.json", [None, {"id": 1, "name": "Herb", "itypeId": 1, "price": 10}])
        drops = [{"kind": 1, "dataId": 1, "denominator": 4}, {"kind": 0, "dataId": 1, "denominator": 1}, {"kind": 2, "dataId": 9, "denominator": 1}]
        self.write("p/data/Enemies.json", [None, {"id": 1, "name": "Bat", "params": [20], "gold": 5, "dropItems": drops}])
        self.write("p/data/MapInfos.json", [None, {"id": 1, "parentId": 0}])
        self.write("p/data/Map001.json", {"events": [None, {"id": 3, "name": "Stall", "pages": [{"list": [{"code": 302, "parameters": [0, 1, 0, 0, False]}]}]}]})
        game = self.imported("p")
        self.assertEqual(game["lootTables"]["enemy-1"]["entries"], [{"item": "item-1", "chance": 0.25}])
        self.assertEqual(game["entities"]["shop-map001-3"]["shop"], {"endless": ["item-1"]})
        self.assertIn("left out a drop that no earlier source defines", self.said)
