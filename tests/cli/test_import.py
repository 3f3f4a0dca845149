"""What `import` makes of files as engines and designers keep them."""

import json

from support import CliTest


class ImportTest(CliTest):
    def imported(self, *arguments, scene="out/scene.yaml"):
        self.said = self.satchel("import", *arguments, "-o", scene).stderr
        return json.loads(self.read(self.snapshot(scene=scene)))

    def test_a_sheet_with_a_title_types_and_nones(self):
        sheet = "Loot;;;;\n_itemID;_itemName;Type;maxStackAmount;ATK\nint;string;string;int;int\n"
        sheet += "0;Moss;Herb;-1;0\n1;Pike;Weapon;1;2,5\n2;Hose;Pants;1;None\n"
        world = self.imported(self.write("data/items.csv", sheet))
        self.assertEqual(list(world["items"]), ["0", "1", "2"])
        self.assertEqual(world["items"]["0"], {"displayName": "Moss", "tags": ["Herb"]})
        self.assertEqual(world["items"]["1"]["equip"]["modifiers"], {"atk": {"flat": 2.5}})
        self.satchel("run", "out/scene.yaml", "--strict", "-e", "add Hose", "-e", "wear Hose")

    def test_a_column_that_does_not_load_is_left_out_aloud(self):
        world = self.imported(self.write("a.csv", "id,weight,price,mesh\nrope,2 kg,3,r.fbx\n"))
        self.assertEqual(world["items"], {"rope": {"displayName": "rope", "price": 3}})
        self.assertIn('left out "weight", because of a.csv:2:2', self.said)
        self.assertIn('# not used: "weight", "mesh"', self.read("out/scene.yaml"))

    def test_dividers_are_no_items_and_a_later_slot_is_read(self):
        sheet = "ID,Equip Slot\n--- GEAR ---,\ncap,Head\nrope,-\n"
        self.assertEqual(list(self.imported(self.write("a.csv", sheet))["items"]), ["cap", "rope"])
        self.write("a.csv", sheet + "mitt,hands\n")
        self.satchel("run", "out/scene.yaml", "--strict", "-e", "add mitt", "-e", "wear mitt")

    def test_cells_that_only_look_like_types_or_nones(self):
        sheet = "Name,Type,Speed,Heal\nPlate,Armor,-1,\nFloat,Tackle,,\nPotion,Drink,,25%\n"
        items = self.imported(self.write("a.csv", sheet))["items"]
        self.assertEqual(list(items), ["Plate", "Float", "Potion"])
        self.assertEqual(items["Plate"]["equip"]["modifiers"], {"speed": {"flat": -1}})
        self.assertEqual(items["Potion"]["use"]["effects"], [{"type": "heal", "percent": 0.25}])

    def test_none_of_an_ingredient(self):
        sheet = "Result,Material 1,Amount 1,Material 2,Amount 2\nstick,wood,1,nail,0\nnail,wood,2,,0\n"
        world = self.imported(self.write("a.csv", "id\nstick\nwood\nnail\n"), self.write("b.csv", sheet))
        self.assertEqual([len(recipe["inputs"]) for recipe in world["recipes"].values()], [1, 1])

    def test_a_failure_leaves_no_folder(self):
        self.satchel("import", "missing.csv", "-o", "new/folder/scene.yaml", status=2)
        self.assertFalse(self.exists("new"))

    def test_an_id_twice(self):
        self.assertEqual(list(self.imported(self.write("a.csv", "id,name\n1,Axe\n1,Bow\n"))["items"]), ["Axe", "Bow"])
        self.assertIn("on line 2", self.said)
        done = self.satchel("import", self.write("a.csv", "id,name\n1,Axe\n1,Axe\n"), status=2)
        self.assertIn("a.csv:3:1", done.stderr)

    def test_recipes_in_one_cell_in_numbered_columns_and_in_lists(self):
        items = self.write("items.csv", "id,name,ingredients\n1,Ore,\n2,Bar,Ore x2\n")
        sheet = self.write("r.csv", "Key,Result,Amount,Material 1,Count 1,Material 2,Count 2\nk,Bar,3,1,4,-1,0\n")
        rows = self.write("r.json", [{"id": "j", "output": "Ore", "ingredients": [{"item_id": 2, "amount": 5}]}])
        recipes = self.imported(sheet, rows, items, scene="scene.json")["recipes"]
        self.assertEqual(recipes["2"]["inputs"], [{"item": "1", "count": 2}])
        self.assertEqual(recipes["k"], {"inputs": [{"item": "1", "count": 4}], "outputs": [{"item": "2", "count": 3}]})
        self.assertEqual(recipes["j"]["inputs"], [{"item": "2", "count": 5}])

    def test_groups_of_rows_that_share_ids(self):
        groups = {"version": 2, "food": [{"id": 1, "name": "Pie"}], "junk": [{"id": 1, "name": "Can"}]}
        self.assertEqual(list(self.imported(self.write("a.json", groups))["items"]), ["1", "junk-1"])

    def test_an_rpg_maker_project(self):
        row = {"id": 1, "description": "", "price": 0}
        heals = {"itypeId": 1, "consumable": True, "effects": [{"code": 11, "value1": 0, "value2": 50}]}
        gear = {**row, "etypeId": 1, "wtypeId": 1, "params": [0, 0, 8, 0, 0, 0, 0, 0]}
        self.write("rpg/data/Items.json", [None, {**row, **heals, "name": "Tea"}])
        rows = [{**gear, "id": number, "name": name} for number, name in enumerate(["Club", "", "-----"], 1)]
        self.write("rpg/data/Weapons.json", [None, *rows])
        items = self.imported("rpg")["items"]
        self.assertEqual(list(items), ["item-1", "weapon-1"])
        self.assertEqual(items["item-1"]["use"]["effects"], [{"type": "heal", "amount": 50}])
        self.assertEqual(items["weapon-1"]["equip"], {"slot": ["mainhand"], "modifiers": {"attack": {"flat": 8}}})

    def test_the_hero_has_an_rpg_maker_projects_slots(self):
        self.write("rpg/data/System.json", {"equipTypes": ["", "Weapon", "Shield", "Boots"]})
        traits = [{"code": 54, "dataId": 2}, {"code": 32, "dataId": 4, "value": 1}]
        pike = {"id": 1, "name": "Pike", "price": 9, "etypeId": 1, "wtypeId": 1, "traits": traits}
        self.write("rpg/data/Weapons.json", [None, pike])
        world = self.imported("rpg")
        self.assertEqual(world["entities"]["hero"]["equipment"]["slots"], ["weapon", "shield", "boots"])
        self.assertEqual(world["items"]["weapon-1"]["equip"]["blocks"], ["shield"])
        self.assertIn("left out the trait 32 (Attack State)", self.said)

    def test_it_overwrites_only_its_own_unedited_scene(self):
        sheet = self.write("a.csv", "id\nrope\n")
        self.satchel("import", sheet, "-o", sheet, status=2)
        self.imported(sheet)
        self.imported(sheet)
        edited = self.read("out/scene.yaml") + "seed: 1\n"
        self.satchel("import", sheet, "-o", self.write("out/scene.yaml", edited), status=2)
        self.assertEqual(self.read("out/scene.yaml"), edited)

    def test_an_encoding_is_named_and_never_guessed(self):
        sheet = self.write("a.csv", "번호,이름\n1,밧줄\n".encode("cp949"))
        self.assertIn("encoding", self.satchel("import", sheet, status=2).stderr)
        self.assertEqual(self.imported(sheet, "--encoding", "CP949")["items"]["1"]["displayName"], "밧줄")
