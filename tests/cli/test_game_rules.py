"""--seed, --warnings, and what check says of tests that cannot fail."""

from support import CliTest

HOARD = """\
items: {gold: {maxStack: 1000000}}
lootTables: {heap: {entries: [{item: gold, count: [1, 1000000]}]}}
entities:
  hero: {character: {}}
  chest: {inventory: {contents: [{table: heap}]}}
"""

CAMP = """\
items:
  cap: {tags: [hat], equip: {slot: head, modifiers: {armour: {flat: 1}}}}
  Sack 2: {entity: {inventory: {}}}
  tea: {use: {cooldownSeconds: 1}}
components: {tent: {fields: {guests: []}}}
entities:
  hero: {character: {}, stats: {might: 1}, sections: {belt: {slots: 1}}, wallet: {}}
  door: {lock: {}, hooks: {accept: [raise fame 1 to $actor]}}
script:
  - 'spawn imp {"stats": {"guile": 1}, "equipment": {"slots": ["tail"]}}'
"""


class SeedTest(CliTest):
    def test_the_option_stands_for_the_key(self):
        self.write("plain.yaml", HOARD)
        self.write("seeded.yaml", HOARD + "seed: 5\n")
        self.assertEqual(self.hash_of("plain.yaml", "--seed", "5"), self.hash_of("seeded.yaml"))
        self.assertEqual(self.hash_of("seeded.yaml", "--seed", "0"), self.hash_of("plain.yaml"))
        self.assertNotEqual(self.hash_of("plain.yaml"), self.hash_of("seeded.yaml"))
        self.satchel("run", "plain.yaml", "--seed", "-1", status=2)

    def test_a_recording_keeps_it(self):
        self.write("plain.yaml", HOARD)
        self.satchel("serve", "plain.yaml", "--seed", "5", "--record", "played.yaml", stdin=b"roll heap\n")
        self.assertEqual(self.hash_of("played.yaml"), self.hash_of("plain.yaml", "--seed", "5", "-e", "roll heap"))


class WarningsTest(CliTest):
    def test_the_option_wins_either_way(self):
        self.write("lax.yaml", "items: {gem: {mesh: a}}\nscript: [add gem]\nentities: {hero: {character: {}}}\n")
        self.write("strict.yaml", "include: lax.yaml\nwarnings: error\n")
        self.satchel("test", "lax.yaml", "--update")
        self.satchel("test", "lax.yaml", "--warnings", "error", status=1)
        for command in ("run", "check", "serve"):
            with self.subTest(command=command):
                self.satchel(command, "lax.yaml")
                self.assertIn("lax.yaml:1:15: error:", self.satchel(command, "strict.yaml", status=2).stderr)
                self.satchel(command, "lax.yaml", "--warnings", "error", status=2)
                self.satchel(command, "strict.yaml", "--warnings", "warn")


class IdleTestsTest(CliTest):
    def warning_for(self, condition):
        self.write("camp.yaml", f"{CAMP}  - expect {condition}\n")
        return self.satchel("check", "camp.yaml").stderr

    def test_what_the_scene_could_have_passes(self):
        for condition in (
            "stat MIGHT > 0 and stat armour > 0 and stat fame > 0 and stat guile > 0 and stat maxHealth > 0",
            "/time == 0 and /entities/loot-3/loot/count == 1 and /entities/sack-2-1/heldBy == hero",
            "/entities/imp/equipment/tail/data/any/thing == 1 and /entities/door/lock/open == true",
            "/entities/hero/sections/belt/slots/0/item == cap and /entities/hero/cooldowns/item:tea == 1",
            "/entities/hero/tent/guests/0 == 1 and /entities/hero/wallet/coins == 0 and has tag=hat",
        ):
            with self.subTest(condition=condition):
                self.assertEqual(self.warning_for(condition), "")

    def test_slips_in_requirements_and_shops(self):
        cap = {"tags": ["hat"], "price": 1, "equip": {"slot": "head", "requires": {"Might": 1}, "blocks": "ofhand"}}
        entities = {"hero": {"stats": {"might": 1}}, "stall": {"shop": {"buys": "hats"}}}
        warnings = self.satchel("check", self.write("a.json", {"items": {"cap": cap}, "entities": entities})).stderr
        for meant in ("might", "offhand", "hat"):
            self.assertIn(f'did you mean "{meant}"', warnings)

    def test_a_slip_is_named_with_its_line(self):
        for condition, meant in (
            ("not (ok and stat mihgt > 5)", "might"),
            ("/entities/her/wallet == null", "hero"),
            ("/entities/hero/walet == null", "wallet"),
            ("/entities/hero/equipment/haed == null", "head"),
            ("/entities/hero/stats/might/vlaue != 3", "value"),
            ("/entities/hero/tent/gests == null", "guests"),
            ("not has tag=hats", "hat"),
        ):
            with self.subTest(condition=condition):
                self.assertRegex(self.warning_for(condition), f'^camp.yaml:11:5: warning: .*did you mean "{meant}"')


class SlipTest(CliTest):
    def test_check_warns_of_tags_that_cannot_match(self):
        self.write("s.json", {
            "items": {"cap": {"price": 1, "tags": ["Armour"]}, "mail": {"tags": ["armour"]}},
            "recipes": {"mail": {"outputs": ["mail"], "requires": "near anvil or near Forge or near holder"}},
            "entities": {"hero": {"character": {}}, "hearth": {"tags": ["forge"]}}})
        case, near = sorted(self.satchel("check", "s.json").stderr.splitlines(), key=lambda line: "near" in line)
        self.assertIn('"armour" and "Armour"', case)
        self.assertIn('"anvil"', near)

    def test_a_display_name_in_a_scene_gets_its_id(self):
        self.write("s.json", {"items": {"r1": {"name": "Gold Ring"}}, "lootTables": {"t": {"entries": [{"item": "Gold Ring"}]}},
                              "entities": {"smith": {"shop": {"endless": ["gold ring"]}}}})
        errors = self.satchel("check", "s.json", status=2).stderr.splitlines()
        self.assertEqual([line.endswith('by its id, "r1"') for line in errors], [True, True])
