"""satchel diff."""

from support import CliTest, each


class DiffTest(CliTest):
    def test_one_state_in_any_form_does_not_differ(self):
        self.write("scenario.yaml", "include: [game.yaml]\nscript: add coin 2\n")
        self.write("dump.json", self.data("dump", "scenario.yaml"))
        self.write("run.json", self.data("run", "scenario.yaml"))
        for other in ("dump.json", "run.json", self.snapshot("add coin 2"), self.snapshot("add coin 2", name="w.yaml")):
            self.assertEqual(self.satchel("diff", "scenario.yaml", other).stdout, "")

    def test_differences_go_by_entity_and_slot(self):
        self.snapshot("add coin 2", "add boots", "wear boots", "remove key from chest")
        lines = self.satchel("diff", "game.yaml", "world.json", status=1).stdout.splitlines()
        self.assertEqual(lines[0], "chest inventory 0: key ×1 -> empty")
        self.assertIn("hero inventory 0: empty -> coin ×2", lines)
        self.assertIn("hero equipment feet: empty -> boots ×1", lines)

    def test_a_section_hides_no_component_of_its_name(self):
        for coins in (10, 999):
            self.write(f"{coins}.json", {"entities": {"hero": {"wallet": {"coins": coins}, "sections": {"wallet": {}}}}})
        self.assertIn("10 -> 999", self.satchel("diff", "10.json", "999.json", status=1).stdout)

    def test_every_kind_of_change_shows(self):
        start = ["add gem", 'spawn box {"inventory": {"grid": {}}}', "add key to box"]
        self.snapshot(*start, name="before.json")
        for step, entity in (("spawn imp", "imp"), ("despawn prize", "prize"), ("open chest", "chest"),
                             ("resize 5", "hero"), ("walk 1 0 0", "hero"), ("damage 1", "hero"),
                             ("move box:s1 to box:2,2", "box"), ("detach hero equipment", "hero")):
            with self.subTest(step):
                self.snapshot(*start, step)
                for files in (("before.json", "world.json"), ("world.json", "before.json")):
                    self.assertEqual({row["entity"] for row in self.data("diff", *files, status=1)}, {entity})

    def test_data_that_differs_is_shown(self):
        for name, cut in (("a.json", "rose"), ("b.json", "oval")):
            self.write(name, self.data("dump", "game.yaml", *each(f'add gem data={{"cut": "{cut}"}}')))
        self.assertRegex(self.satchel("diff", "a.json", "b.json", status=1).stdout, "rose.*->.*oval")

    def test_definitions_include_enchantments_and_components(self):
        for name, number in (("a.json", 1), ("b.json", 2)):
            keen = {"modifiers": {"damage": {"flat": number}}}
            self.write(name, {"enchantments": {"keen": keen}, "components": {"soil": {"fields": {"crops": number}}}})
        rows = self.data("diff", "--definitions", "a.json", "b.json", status=1)
        self.assertEqual([(row["kind"], row["after"]) for row in rows], [("enchantments", 2), ("components", 2)])

    def test_bad_input_is_not_a_difference(self):
        self.satchel("run", "game.yaml", "--save", "save.json")
        for other in ("missing.json", "save.json", self.write("list.json", [1]), self.write("s.yaml", "script: dance")):
            self.assertIn(other, self.satchel("diff", "game.yaml", other, status=2).stderr)

    def test_a_mangled_dump_does_not_crash_it(self):
        for hero in (3, [], {"inventory": 3}, {"inventory": {"slots": [3, [], {}]}}, {"inventory": {"stacks": [1]}}):
            self.write("odd.json", {"hash": "0", "entities": {"hero": hero}})
            self.assertIn(self.satchel("diff", "game.yaml", "odd.json", status=None).returncode, (1, 2))
