"""satchel schema, judged by an independent validator."""

import json

import jsonschema

import yaml_core
from support import REPOSITORY, CliTest


def documents_under(*folders):
    for folder in folders:
        for path in sorted((REPOSITORY / folder).rglob("*")):
            if path.suffix in (".yaml", ".yml", ".json"):
                yield path, (json.loads if path.suffix == ".json" else yaml_core.load)(path.read_text("utf-8"))


class SchemaTest(CliTest):
    def setUp(self):
        super().setUp()
        self.schema = json.loads(self.satchel("schema").stdout)
        self.validator = jsonschema.validators.validator_for(self.schema)(self.schema)

    def assert_valid(self, scene):
        errors = self.validator.iter_errors(scene)
        self.assertEqual([f"{error.json_path}: {error.message[:200]}" for error in errors], [])

    def test_it_is_a_valid_schema(self):
        self.validator.check_schema(self.schema)

    def test_every_scene_of_the_project_is_valid(self):
        scenes = [(path, data) for path, data in documents_under("fixtures", "golden") if "engine" not in data]
        # These are the files of a scene's `sources`.
        scenes = [(path, data) for path, data in scenes if not {"pack", "rpg-maker"} & set(path.parts) and path.name not in ("recipes.json", "Weapons.json")]
        self.assertTrue(scenes)
        for path, scene in scenes:
            with self.subTest(str(path.relative_to(REPOSITORY))):
                self.assert_valid(scene)

    def test_snapshots_are_valid(self):
        for path in sorted((REPOSITORY / "fixtures").glob("*.yaml")):
            with self.subTest(path.name):
                self.assert_valid(json.loads(self.read(self.snapshot(scene=path))))

    def test_it_accepts_the_short_forms_that_the_loader_does(self):
        for text in (
            "entities: {hero: {character: , health: 3.0, stats: {speed: 6}}, rock: }",
            "items: [{id: gem, name: 123, mesh: gem.obj}]\nentities: {a: {loot: gem}}",
            "items: {gem: }\nentities: {a: {inventory: {slots: [gem, ~], active: ~}}}",
            "components: {soil: {fields: {wet: no}}}\nentities: {plot: {soil: {wet: on}}}",
            "script: [{verb: say, text: hi}, say hi]\nmeta: {any: [thing]}\nentities: {a: }",
        ):
            with self.subTest(text):
                self.satchel("check", self.write("scene.yaml", text))
                self.assert_valid(yaml_core.load(text))

    def test_it_rejects_what_the_loader_does(self):
        for text in (
            "itmes: {}", "satchel: 2", "show: [everything]", "entities: {Bad Id: {}}", "items: {gem: {maxStack: 0}}",
            "items: {gem: {width: 33}}", "items: {gem: {weight: heavy}}", "entities: {a: {health: [1]}}",
            "items: {gem: {use: {effects: [{type: explode}]}}}", "entities: {a: {inventory: {slots: 65537}}}",
            "entities: {a: {inventory: {slot: 3}}}", "entities: {a: {position: [1, 2]}}",
            "recipes: {a: {inputs: [], outputs: []}}",
        ):
            with self.subTest(text):
                self.satchel("check", self.write("scene.yaml", text), status=2)
                self.assertFalse(self.validator.is_valid(yaml_core.load(text)))
