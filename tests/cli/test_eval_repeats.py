"""`eval --repeats`, usage, and what `report --results` refuses."""

import json
import sys

from support import CliTest, json_lines

TASK = {"items": {"key": {}}, "entities": {"hero": {"character": {}}, "pile": {"loot": "key"}}, "goal": "has key"}
# It wins the task "always" every time, and any other task on the second play.
AGENT = """
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    wins = turn["task"] == "always" or turn["repeat"] == 2
    print(json.dumps({"step": "take key" if wins else "look", "usage": {"tokens": 5}}), flush=True)
"""


class RepeatsTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("agent.py", AGENT)
        self.write("tasks.jsonl", "\n\n".join(json.dumps({**TASK, "task": {"id": name, "maxSteps": 2}}) for name in ("always", "once")))

    def play(self, *options):
        return self.data("eval", "tasks.jsonl", "--agent", f"{sys.executable} agent.py", "--out", "results.jsonl", *options)

    def results(self):
        return json_lines(self.read("results.jsonl"))

    def test_a_run_resumes_by_id_and_repeat(self):
        self.assertNotIn("passAny", self.play())
        summary = self.play("--repeats", "3", "--jobs", "2")
        self.assertEqual([summary[key] for key in ("tasks", "plays", "won", "passAny", "passAll", "usage")], [2, 6, 4, 1, 0.5, {"tokens": 40}])
        self.assertEqual(sorted((line["id"], line["repeat"]) for line in self.results()), [(name, n) for name in ("always", "once") for n in (1, 2, 3)])
        self.assertEqual(self.play("--repeats", "2")["plays"], 4)
        self.assertEqual(len(self.results()), 6)

    def test_a_result_is_not_kept_for_a_task_with_another_player(self):
        entities = {"hero": {"character": {}}, "twin": {"character": {}}, "pile": {"loot": "key"}}
        self.write("tasks.jsonl", {**TASK, "entities": entities})
        self.play()
        self.write("tasks.jsonl", {**TASK, "entities": dict(reversed(entities.items()))})
        done = self.satchel("eval", "tasks.jsonl", "--agent", f"{sys.executable} agent.py", "--out", "results.jsonl", status=2)
        self.assertIn("another task", done.stderr)

    def test_an_optimal_below_the_solvers_bound_is_dropped(self):
        recipes = {"cut": {"inputs": ["key"], "outputs": ["copy"]}}
        task = {"fail": "has copy", "optimal": 1, "maxSteps": 3}
        self.write("tasks.jsonl", {**TASK, "items": {"key": {}, "copy": {}}, "recipes": recipes, "goal": "has copy", "task": task})
        self.play()
        self.assertIsNone(self.results()[0]["optimal"])

    def test_no_task_is_made_whose_plan_kills_the_player(self):
        hero = {"health": 1, "inventory": {"slots": 9}, "hooks": {"change": ["if has bar then damage 5 to hero"]}}
        scene = {"items": {"ore": {}, "bar": {}}, "recipes": {"bar": {"inputs": ["ore"], "outputs": ["bar"]}}, "entities": {"hero": hero}}
        self.assertIn("gave no task", self.satchel("tasks", self.write("s.json", scene), "--count", 1, "--length", "1-1", status=2).stderr)

    def test_the_limit_on_repeats(self):
        self.assertEqual(self.play("--repeats", "1000")["plays"], 2000)
        self.assertIn("at most 1000", self.satchel("eval", "tasks.jsonl", "--agent", "random", "--repeats", "1001", status=2).stderr)

    def test_a_page_needs_the_results(self):
        self.assertIn("--results", self.satchel("report", "tasks.jsonl", "-o", "page.html", status=2).stderr)

    def test_a_page_is_refused_for_results_of_other_tasks(self):
        self.play()
        for task, message in (({"id": "always", "maxSteps": 3}, "results.jsonl:1:1: error: this result is of another task"), ({"id": "new"}, "no result")):
            self.write("other.jsonl", json.dumps({**TASK, "task": task}))
            self.assertIn(message, self.satchel("report", "other.jsonl", "--results", "results.jsonl", "-o", "page.html", status=2).stderr)

    def test_a_page_does_not_overwrite_its_results(self):
        self.play()
        self.satchel("report", "tasks.jsonl", "--results", "results.jsonl", "-o", "results.jsonl", status=2)
        self.assertEqual(len(self.results()), 2)
