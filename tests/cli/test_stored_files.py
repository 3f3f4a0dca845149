"""What release 1.1 stored still opens. golden/release-1.1 has its scene, save and snapshot."""

import shutil

from support import REPOSITORY, CliTest, Lines, json_lines


class StoredFilesTest(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(REPOSITORY / "fixtures/release-1.1", self.folder, dirs_exist_ok=True)

    def messages(self, player, steps=""):
        return json_lines(self.satchel("join", "room.sock", player, stdin=steps).stdout)

    def test_a_rooms_folder(self):
        room = self.start("room", "scene.yaml", "--socket", "room.sock", "--saves", "room")
        self.assertIn("is open", Lines(room.stderr).next())

        welcome, owned, *_ = self.messages("ana")
        public = welcome["entities"]
        self.assertEqual((public["cub"]["health"]["current"], public["trader"]["wallet"]["coins"]), (0, 75))
        self.assertEqual((public["ana"]["stats"]["might"]["value"], public["ana"]["wallet"]["coins"]), (5, 50))
        self.assertEqual(owned["parts"]["inventory"]["slots"][0], {"item": "Pelt", "count": 2})
        self.assertEqual(owned["parts"]["sections"]["trinkets"]["slots"], [{"item": "Charm", "count": 1}])

        _, owned, *_, second_cap = self.messages("bo", "buy Cap 2\n")
        self.assertEqual(owned["parts"]["equipment"]["head"], {"item": "Cap", "count": 1})
        self.assertEqual(second_cap["reason"], "missing-items")

    def test_a_task_file(self):
        summary = self.data("eval", "tasks.jsonl", "--agent", "oracle")
        self.assertEqual((summary["tasks"], summary["won"], summary["efficiency"]), (4, 4, 1))

    def test_results_are_resumed_and_not_played_again(self):
        stored = self.read("results.jsonl")
        summary = self.data("eval", "tasks.jsonl", "--agent", "exit 1", "--out", "results.jsonl")
        self.assertEqual((summary["tasks"], summary["won"]), (4, 2))
        self.assertEqual(self.read("results.jsonl"), stored)

    def test_the_turns_of_a_result_give_the_same_game(self):
        tasks = {task["task"]["id"]: task for task in json_lines(self.read("tasks.jsonl"))}
        for result in json_lines(self.read("results.jsonl")):
            said = "".join(turn["said"] + "\n" for turn in result["turns"])
            scene = self.write("task.json", tasks[result["id"]])
            last = json_lines(self.satchel("serve", scene, "--player", stdin=said).stdout)[-1]
            self.assertEqual((last["outcome"], last["steps"]), (result["outcome"], result["steps"]))
