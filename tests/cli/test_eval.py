"""`tasks` and `eval` as real processes, with agents that misbehave."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from support import SATCHEL, CliTest, json_lines, wait_until
from terminal import Terminal

TASK = {"items": {"key": {}}, "entities": {"hero": {"character": {}}, "pile": {"loot": "key"}}, "goal": "has key"}
# The task's id tells it how to behave.
AGENT = """
import json, os, subprocess, sys, time
for line in sys.stdin:
    task = json.loads(line)["task"]
    if task != "fine" and not task.startswith("fine-") and not os.path.exists("mended"):
        child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)
        with open("pids", "a") as pids:
            print(os.getpid(), child.pid, file=pids)
        if task == "dies":
            sys.exit(3)
        while task == "floods":
            print("x" * 9999, end="")
        time.sleep(600)
    print("grab the key", flush=True)
"""


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    try:
        return status.read_text().rsplit(")")[-1].split()[0] != "Z"
    except OSError:
        return False


class EvalTest(CliTest):
    def tasks(self, *ids):
        self.write("agent.py", AGENT)
        self.write("t.jsonl", "".join(json.dumps({**TASK, "task": {"id": name}}) + "\n" for name in ids))
        return ["eval", "t.jsonl", "--agent", f"{sys.executable} agent.py", "--out", "out.jsonl"]

    def outcomes(self):
        return [(row["id"], row["outcome"]) for row in json_lines((self.folder / "out.jsonl").read_text())]

    def assert_agents_end(self):
        pids = (self.folder / "pids").read_text().split()
        wait_until(lambda: not any(map(is_running, pids)), "the agents to end")

    def test_a_bad_agent_costs_one_task_and_leaves_no_process(self):
        command = self.tasks("fine", "dies", "floods", "hangs", "fine-2")
        done = self.satchel(*command, "--timeout", 2)
        self.assertEqual([outcome for _, outcome in self.outcomes()], ["won", *["agent-error"] * 3, "won"])
        self.assertRegex(done.stderr, "(?s)status 3.*1 MiB.*no answer in 2 s")
        self.assert_agents_end()
        self.write("mended", "")
        self.assertEqual(json.loads(self.satchel(*command, "--format", "json").stdout)["won"], 2)
        self.assertEqual(json.loads(self.satchel(*command, "--retry-errors", "--format", "json").stdout)["won"], 5)
        self.assertEqual(len(self.outcomes()), 5)

    def test_killing_eval_kills_the_agent_and_keeps_the_results(self):
        command = self.tasks("fine", "hangs")
        with subprocess.Popen([SATCHEL, *command], cwd=self.folder) as process:
            wait_until(lambda: (self.folder / "pids").exists() and (self.folder / "pids").read_text(), "the agent")
            os.kill(process.pid, signal.SIGKILL)
        self.assert_agents_end()
        with (self.folder / "out.jsonl").open("a") as out:
            out.write('{"id":"hangs","outc')
        self.write("mended", "")
        self.satchel(*command)
        self.assertEqual(self.outcomes(), [("fine", "won"), ("hangs", "won")])

    def test_the_progress_bar_says_how_to_resume(self):
        self.write("t.jsonl", json.dumps(TASK))
        slow = "read -r turn; sleep 0.2; echo take key"
        Terminal(self, "eval", "t.jsonl", "--agent", slow, "--out", "out.jsonl").until("1/1, saved; rerun to resume")

    def test_a_faulty_line_is_named_before_any_task_is_played(self):
        command = self.tasks("fine")
        good = (self.folder / "t.jsonl").read_text()
        for line, cause in (("{oops", "invalid JSON"), ("[]", "a map"), (good, "line 1 has this id"),
                            (json.dumps({**TASK, "goal": "has kye"}), "kye"), ('{"entities": {"a": {}}}', "goal")):
            with self.subTest(line):
                self.write("t.jsonl", good + "\n" + line)
                self.assertRegex(self.satchel(*command, status=2).stderr, f"t.jsonl:3:.*{cause}")
                self.assertFalse((self.folder / "out.jsonl").exists())

    def test_results_count_only_for_their_task_and_agent(self):
        def evaluate(agent="oracle", *options, status=0):
            return self.satchel("eval", "t.jsonl", "--scene", "base.json", "--agent", agent, "--out", "out.jsonl", *options, status=status)

        files = {
            "base.json": {"items": TASK["items"], "entities": TASK["entities"]},
            "more.json": {"items": {"gem": {}}},
            "t.jsonl": {"include": ["more.json"], "goal": "has key", "task": {"maxSteps": 3}},
        }
        for name, content in files.items():
            self.write(name, json.dumps(content))
        evaluate()
        kept = self.read("out.jsonl")
        for options in ([], ["--retry-errors"], ["--shard", "2/2"]):
            self.assertRegex(evaluate("random", *options, status=2).stderr, "out.jsonl:1:.*another --agent")
        for name, content in files.items():
            self.write(name, json.dumps({**content, "items": {**content.get("items", {}), "rock": {}}}))
            self.assertRegex(evaluate(status=2).stderr, "out.jsonl:1:.*t.jsonl:1")
            # The order of keys and the spaces between them do not count.
            self.write(name, json.dumps(dict(reversed(content.items())), separators=(" , ", " : ")))
            self.assertIn("keeping the 1 results", evaluate().stderr)
        self.assertEqual(self.read("out.jsonl"), kept)

    def test_a_changed_save_is_another_task(self):
        self.write("s.json", TASK)
        self.write("t.yaml", {**TASK, "load": "save.json"})
        for step, status in (("look", 0), ("look", 0), ("add key", 2)):
            self.satchel("run", "s.json", "-e", step, "--save", "save.json")
            self.satchel("eval", "t.yaml", "--agent", "oracle", "--out", "out.jsonl", status=status)

    def test_stored_hashes_keep_their_meaning(self):
        self.write("t.jsonl", TASK)
        self.satchel("eval", "t.jsonl", "--agent", "oracle", "--out", "out.jsonl")
        [result] = json_lines(self.read("out.jsonl"))
        self.assertEqual((result["taskHash"], result["agentHash"]), ("106c093058dd400f", "37ae47007f89f906"))

    def test_a_task_that_can_be_won_is_not_impossible(self):
        wrong = {**TASK, "task": {"impossible": True}}
        self.write("t.jsonl", json.dumps(TASK) + "\n" + json.dumps(wrong))
        done = self.satchel("eval", "t.jsonl", "--agent", "oracle", "--out", "out.jsonl", status=2)
        self.assertRegex(done.stderr, "t.jsonl:2:.*impossible.*take key")
        self.assertFalse((self.folder / "out.jsonl").exists())
        for command in ("serve", "mcp"):
            self.assertIn("task.impossible", self.satchel(command, self.write("s.json", wrong), stdin="", status=2).stderr)
        served = self.satchel("serve", self.write("s.json", TASK), stdin=json.dumps({"load": wrong}) + "\n")
        self.assertIn("task.impossible", json.loads(served.stdout)["message"])

    def test_an_answer_of_several_lines_is_sent_as_json(self):
        reply = "Try it.\nAction: take key\nThat wins."
        self.write("t.jsonl", TASK)
        self.write("answer.json", json.dumps({"step": reply}) + "\n")
        self.assertEqual(self.data("eval", "t.jsonl", "--agent", "cat answer.json", "--out", "out.jsonl")["won"], 1)
        self.assertEqual([turn["said"] for turn in json_lines(self.read("out.jsonl"))[0]["turns"]], [reply])

    def test_out_overwrites_nothing_else(self):
        command = self.tasks("fine")
        self.assertIn("input", self.satchel(*command[:-1], "t.jsonl", status=2).stderr)
        self.assertIn("notes:1:", self.satchel(*command[:-1], self.write("notes", "my notes"), status=2).stderr)
        self.assertEqual((self.folder / "notes").read_text(), "my notes")

    def test_shards_jobs_and_pipes_give_the_same_results(self):
        tasks = self.satchel("tasks", "--count", 9, "--length", "2-4", "--impossible", 0.3).stdout
        self.write("t.jsonl", "\ufeff" + tasks.replace("\n", "\r\n"))
        whole = self.satchel("eval", "-", "--agent", "random", "--out", "whole.jsonl", stdin=tasks).stdout
        command = ["eval", "t.jsonl", "--agent", "random", "--out", "out.jsonl", "--jobs", 3]
        self.satchel(*command, "--shard", "2/2")
        self.assertEqual(len(self.outcomes()), 4)
        self.assertEqual(self.satchel(*command).stdout, whole)
        self.assertEqual(*(sorted((self.folder / name).read_text().splitlines()) for name in ("out.jsonl", "whole.jsonl")))

    def test_a_patch_to_a_recipe_gives_new_ids(self):
        ids = set()
        for count in (1, 3):
            recipes = {"rope": {"inputs": [{"item": "hemp", "count": count}], "outputs": ["rope"]}}
            scene = self.write("s.json", {"items": {"hemp": {"maxStack": 9}, "rope": {}}, "recipes": recipes})
            ids.add(json.loads(self.satchel("tasks", scene, "--count", 1).stdout)["task"]["id"])
        self.assertEqual(len(ids), 2)

    def test_there_is_no_efficiency_without_a_possible_task(self):
        self.write("t.jsonl", self.satchel("tasks", "--count", 2, "--impossible", 1).stdout)
        self.assertIsNone(self.data("eval", "t.jsonl", "--agent", "oracle")["efficiency"])

    def test_a_plan_that_kills_the_player_is_not_the_best(self):
        trap = {"container": {}, "hooks": {"open": ["add gold to $actor", "damage 9 to $actor"]}}
        self.write("t.jsonl", {"items": {"gold": {}}, "goal": "has gold",
                               "entities": {"hero": {"character": {}, "health": 5}, "trap": trap}})
        self.satchel("eval", "t.jsonl", "--agent", "random", "--out", "out.jsonl")
        self.assertIsNone(json_lines(self.read("out.jsonl"))[0]["optimal"])

    def test_a_yaml_scene_is_one_task(self):
        self.write("mine/task.yaml", {**TASK, "task": {"id": "mine"}})
        self.satchel("eval", "mine/task.yaml", "--agent", "oracle", "--out", "out.jsonl")
        self.assertEqual([(line["id"], line["outcome"]) for line in json_lines(self.read("out.jsonl"))], [("mine", "won")])

    def test_tasks_without_their_scene_or_with_another_say_so(self):
        self.write("t.jsonl", {"entities": {"pile": {"loot": "key"}}, "task": {"plan": ["take key"]}, "goal": "has key"})
        evaluate = ["eval", "t.jsonl", "--agent", "oracle"]
        self.assertIn("base scene", self.satchel(*evaluate, status=2).stderr)
        self.assertEqual(self.satchel(*evaluate, "--scene", self.write("s.json", TASK)).stderr, "")
        self.write("s.json", {**TASK, "entities": {"hero": {"inventory": {"filters": [{"deny": True}]}}}})
        self.assertIn("t.jsonl:1: warning: the task's `plan`", self.satchel(*evaluate, "--scene", "s.json").stderr)

    def test_bad_options_of_tasks(self):
        for options in (["--length", "9-3"], ["--length", "1-41"], ["--impossible", "20%"], ["--count", 0]):
            self.assertIn(options[0], self.satchel("tasks", *options, status=2).stderr)


class ServedTaskTest(CliTest):
    def mcp(self, *calls, options=()):
        self.write("s.json", json.dumps({**TASK, "task": {"maxSteps": 9}, "script": "add key"}))
        requests = [{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": {"step": step}}}
                    for name, step in calls]
        done = self.satchel("mcp", "s.json", *options, stdin="".join(json.dumps(request) + "\n" for request in requests))
        self.assertIn("script is skipped", done.stderr)
        return [reply["result"]["content"][0]["text"] if "result" in reply else "error" for reply in json_lines(done.stdout)]

    def test_mcp_tells_of_the_task_and_does_not_repeat_its_view(self):
        first, _, same, won, reset = self.mcp(("observe", ""), ("actions", ""), ("act", "l"), ("act", "get key"), ("reset", ""))
        self.assertRegex(first, "(?s)steps left 9.*free slots")
        self.assertRegex(same, "(?s)read as: look.*steps left 8.*has not changed")
        self.assertRegex(won, "(?s)reward 1.*ended: won")
        self.assertEqual(reset, first)

    def test_mcp_reads_a_reply_and_tells_the_price_of_giving_up(self):
        [reply] = self.mcp(("act", "## Plan. Action: give up"))
        self.assertRegex(reply, "(?s)reward -1\n.*ended: gave-up.*Reward so far: -1")

    def test_once_and_exact(self):
        loose, reset = self.mcp(("act", "get key"), ("reset", ""), options=["--once", "--exact"])
        self.assertEqual((loose.split(":")[0], reset), ("error unknown-verb", "error"))

    def test_what_was_read_is_recorded(self):
        self.write("s.json", json.dumps(TASK))
        self.satchel("play", "s.json", "--record", "r.yaml", stdin="> pick up the key.\n")
        self.assertTrue((self.folder / "r.yaml").read_text().endswith("script:\n  - take key\n"))
