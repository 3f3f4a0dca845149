"""World, tasks and evaluate, which need nothing but the package."""

import concurrent.futures
import copy
import json
import os
import pickle
import signal
import subprocess
import threading
import unittest
import warnings

import satchel
from support import FIXTURES, PLAN, WORKSHOP, endless_search, vault


def by_the_book(turn):
    if turn["task"] == "raises":
        raise ValueError("no idea")
    return None if turn["task"] == "silent" else PLAN[turn["steps"]]


def dying(turn):
    if turn["task"] == "dies":
        os._exit(1)
    return PLAN[turn["steps"]]


class WorldTest(unittest.TestCase):
    def test_a_refusal_is_a_result_and_an_error_raises(self):
        world = satchel.World.parse(vault())
        self.assertEqual(world.play("open chest")["reason"], "locked")
        self.assertEqual(world.run({"verb": "add", "item": "ring"})["count"], 1)
        self.assertIn("carrying Ring of 火 ×1", world.tree())
        for call, code in ((lambda: world.play("add ring"), "not-allowed"), (lambda: world.run("add rign"), "unknown-item"),
                           (lambda: world.play("north"), "unknown-verb"), (lambda: world.run("look \ud800"), "syntax"),
                           (lambda: world.solve("has"), "syntax"), (lambda: satchel.World.load("missing.yaml"), "bad-file"),
                           (lambda: satchel.World.parse({"items": float("nan")}), "bad-file")):
            with self.subTest(code), self.assertRaises(satchel.Error) as caught:
                call()
            self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).code, code)

    def test_a_step_may_end_in_a_line_break(self):
        world = satchel.World.parse(vault())
        self.assertEqual(world.run("add ring\n")["count"], 1)
        self.assertEqual(world.play("open chest\r\n")["reason"], "locked")

    def test_it_gives_what_the_command_line_does(self):
        scene = FIXTURES / "faulty-keep.yaml"
        world = satchel.World.load(scene)
        for command, value in (("dump", world.dump()), ("audit", world.audit()), ("solve", world.solve())):
            printed = subprocess.run([os.environ["SATCHEL"], command, scene, "--format", "json"], capture_output=True, check=False)
            self.assertEqual(json.loads(printed.stdout), value)
        printed = subprocess.run([os.environ["SATCHEL"], "tasks", WORKSHOP, "--count", "3", "--seed", "4"], capture_output=True, check=True)
        self.assertEqual(list(map(json.loads, printed.stdout.splitlines())), satchel.tasks(WORKSHOP, count=3, seed=4))

    def test_copies_are_independent(self):
        world = satchel.World.load(FIXTURES / "arpg.yaml")
        world.play(world.actions()[0])
        for twin in (world.clone(), copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))):
            self.assertEqual((twin.hash(), twin.details()), (world.hash(), world.details()))
            twin.run("add iron")
            self.assertNotEqual(twin.hash(), world.hash())

    def test_threads_take_turns_at_one_world(self):
        world = satchel.World.parse("{items: {ore: {maxStack: 9999}}, entities: {hero: {character: {}}}}")

        def work(_):
            for _ in range(500):
                world.run("add ore")
                world.actions()
                world.clone().dump()

        with concurrent.futures.ThreadPoolExecutor(4) as threads:
            list(threads.map(work, range(4)))
        self.assertEqual(world.run("count ore")["value"], 2000)

    def test_ctrl_c_stops_a_search_which_does_not_hold_the_gil(self):
        world = endless_search()
        before = world.hash()
        for search in (lambda: world.solve(max_states=10**15, timeout=None), lambda: world.run("solve count ore == 1 and count ore == 2")):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            with self.assertRaises(KeyboardInterrupt):
                search()
            self.assertEqual(world.hash(), before)

    def test_wrong_arguments_raise(self):
        world = satchel.World.parse(vault())
        for call in (lambda: world.run(None), lambda: world.run({"verb": object()}), lambda: world.solve(max_states=-1),
                     lambda: satchel.World("scene.yaml"), lambda: satchel.World.parse([]), lambda: satchel.tasks(length=(9, 2)),
                     lambda: satchel.tasks(impossible=2), lambda: satchel.tasks(seed=-1), lambda: satchel.tasks({}),
                     lambda: satchel.evaluate([], "oracle"), lambda: satchel.evaluate(vault(), "oracle"),
                     lambda: satchel.evaluate([vault()], "orcale"), lambda: satchel.evaluate([vault(), vault()], "oracle")):
            self.assertRaises((satchel.Error, TypeError), call)


class EvaluateTest(unittest.TestCase):
    def test_a_faulty_agent_costs_one_task_here_and_on_an_executor(self):
        tasks = [vault(name) for name in ("a", "raises", "silent", "b")]
        with warnings.catch_warnings(record=True) as warned, concurrent.futures.ProcessPoolExecutor(2) as executor:
            warnings.simplefilter("always")
            summary = satchel.evaluate(tasks, by_the_book)
            self.assertEqual(satchel.evaluate(tasks, by_the_book, executor=executor), summary)
        self.assertEqual([result["outcome"] for result in summary["results"]], ["won", "agent-error", "agent-error", "won"])
        self.assertEqual(summary["efficiency"], 0.5)
        self.assertIn("no idea", str(warned[0].message))

    def test_a_faulty_task_is_named_before_any_is_played(self):
        with self.assertRaisesRegex(satchel.Error, "tasks:2:.*rign"):
            satchel.evaluate([vault(), vault("b") | {"goal": "has rign"}], self.fail)

    def test_a_broken_executor_gives_no_score(self):
        with concurrent.futures.ProcessPoolExecutor(1) as executor, self.assertRaises(concurrent.futures.BrokenExecutor):
            satchel.evaluate([vault(name) for name in ("a", "dies", "b")], dying, executor=executor)

    def test_a_wrong_label_is_named_before_any_task_is_played(self):
        with self.assertRaisesRegex(satchel.Error, "tasks:2:.*impossible"):
            satchel.evaluate([vault(), vault() | {"task": {"impossible": True}}], self.fail)

    def test_it_gives_what_eval_does(self):
        tasks = satchel.tasks(count=3, length=2, impossible=0.4)
        command = [os.environ["SATCHEL"], "eval", "-", "--agent", "random", "--out", "/dev/stdout", "--format", "json"]
        printed = subprocess.run(command, input="\n".join(map(json.dumps, tasks)), capture_output=True, text=True, check=True)
        *results, summary = printed.stdout.split("\n", len(tasks))
        self.assertEqual(satchel.evaluate(tasks, "random"), {**json.loads(summary), "results": list(map(json.loads, results))})

    def test_tasks_over_a_scene(self):
        tasks = satchel.tasks(WORKSHOP, count=20, impossible=0.3)
        self.assertEqual(satchel.evaluate(tasks, "oracle", WORKSHOP)["won"], 20)
