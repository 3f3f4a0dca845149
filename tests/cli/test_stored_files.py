"""What each release stored still opens. golden/release-* have the scenarios for their scenes, saves and snapshots."""

import shutil

from support import REPOSITORY, CliTest, Lines, json_lines


class StoredByARelease:
    """A test case names its folder in `fixtures`."""

    def setUp(self):
        super().setUp()
        shutil.copytree(REPOSITORY / "fixtures" / self.fixtures, self.folder, dirs_exist_ok=True)

    def open_room(self, scene):
        room = self.start("room", scene, "--socket", "room.sock", "--saves", "room")
        self.assertIn("is open", Lines(room.stderr).next())

    def messages(self, player, steps=""):
        return json_lines(self.satchel("join", "room.sock", player, stdin=steps).stdout)

    def test_the_turns_of_a_result_give_the_same_game(self):
        tasks = {task["task"]["id"]: task for task in json_lines(self.read("tasks.jsonl"))}
        for result in json_lines(self.read("results.jsonl")):
            said = "".join(turn["said"] + "\n" for turn in result["turns"])
            scene = self.write("task.json", tasks[result["id"]])
            last = json_lines(self.satchel("serve", scene, "--player", stdin=said).stdout)[-1]
            self.assertEqual((last["outcome"], last["steps"]), (result["outcome"], result["steps"]))


class Release11Test(StoredByARelease, CliTest):
    fixtures = "release-1.1"

    def test_a_rooms_folder(self):
        self.open_room("scene.yaml")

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


class Release12Test(StoredByARelease, CliTest):
    fixtures = "release-1.2"

    def test_a_rooms_folder(self):
        self.open_room("unpatched.yaml")
        answers = self.messages("ana", "count idol\ncount boots\ntake idol from vault\ntake flask from vault\n")
        results = [message for message in answers if message["type"] == "result"]
        self.assertEqual([result.get("value", result.get("count")) for result in results], [2, 1, 1, 1])
        self.assertEqual(self.messages("bo", "count hood\n")[-1]["value"], 1)

    def test_a_snapshot_keeps_what_was_set_aside(self):
        self.satchel("run", "snapshot.json", "--save", "again.json")
        self.satchel("run", "unpatched.yaml", "--load", "again.json", "-e", "expect count idol == 2 and count idol in vault == 1")

    def test_a_task_file(self):
        summary = self.data("eval", "tasks.jsonl", "--agent", "oracle")
        self.assertEqual((summary["tasks"], summary["won"], summary["efficiency"]), (3, 3, 1))

    def test_results_are_resumed_and_not_played_again(self):
        stored = self.read("results.jsonl")
        summary = self.data("eval", "tasks.jsonl", "--agent", "greedy", "--repeats", "2", "--out", "results.jsonl")
        self.assertEqual((summary["plays"], summary["won"], summary["meanReward"]), (6, 0, 0.3))
        self.assertEqual(self.read("results.jsonl"), stored)
