"""Env and VectorEnv, against Gymnasium's own checker and vector environment."""

import copy
import json
import os
import pickle
import subprocess
import sys
import unittest

import gymnasium
import numpy
import satchel
from gymnasium.utils.env_checker import check_env
from support import PLAN, ROOT, WORKSHOP, vault


def pick(chance, masks):
    return (chance.random(masks.shape) * masks).argmax(axis=1)


class EnvTest(unittest.TestCase):
    def test_the_checker_accepts_it(self):
        check_env(gymnasium.make("satchel:Satchel-v0", render_mode="ansi").unwrapped)
        check_env(satchel.Env([vault()], view="tree"), skip_render_check=True)

    def test_a_copy_goes_on_as_the_original_does(self):
        tasks = [vault(name) for name in "abcdefgh"]
        env = satchel.Env(tasks)
        tasks.clear()
        env.reset(seed=3)
        env.reset()
        env.step(PLAN[0])
        runs = [
            ([some.step(step) for step in PLAN[1:]], [some.reset() for _ in range(9)])
            for some in (copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env)
        ]
        self.assertEqual(runs[0][0][-1][4]["outcome"], "won")
        self.assertEqual(runs[:2], [runs[2]] * 2)

    def test_in_processes_it_gives_text_or_says_how_to_get_it(self):
        makers = [lambda: satchel.Env([vault()])] * 2
        self.assertRaisesRegex(ValueError, "shared_memory=False", gymnasium.vector.AsyncVectorEnv, makers)
        envs = gymnasium.vector.AsyncVectorEnv(makers, shared_memory=False)
        self.addCleanup(envs.close)
        self.assertEqual(envs.reset()[0][1], makers[0]().reset()[0])

    def test_a_generator_that_is_set_picks_the_tasks(self):
        tasks = [vault(name) for name in "abcdefgh"]
        for kind in (satchel.Env, satchel.VectorEnv):
            orders = []
            for earlier_seed, seed in ((None, 1), (5, 1), (5, 2)):
                env = kind(tasks)
                env.reset(seed=earlier_seed)
                env.np_random = numpy.random.default_rng(seed)
                orders.append(numpy.ravel([env.reset()[1]["task"] for _ in range(12)]).tolist())
            self.assertTrue(orders[0] == orders[1] != orders[2], orders)

    def test_text_in_any_script_is_flattened(self):
        task = vault()
        task["items"]["key"]["displayName"] = "Clé 火 🔑"
        text = satchel.Env([task]).reset()[0]
        env = gymnasium.wrappers.FlattenObservation(satchel.Env([task]))
        flat = env.reset()[0]
        self.assertIn(flat, env.observation_space)
        self.assertEqual(gymnasium.spaces.unflatten(env.unwrapped.observation_space, flat), text)
        short = gymnasium.wrappers.FlattenObservation(satchel.Env([task], max_length=20))
        with self.assertWarnsRegex(UserWarning, "max_length"):
            self.assertEqual(short.reset()[0].tolist(), flat[:20].tolist())

    def test_giving_up_costs_and_labels_are_checked(self):
        env, batch = satchel.Env([vault()]), satchel.VectorEnv([vault()])
        env.reset()
        batch.reset()
        self.assertEqual(env.step("<think>No.</think>\nI give up.")[1:3], (-1, True))
        self.assertEqual(batch.step([batch.action_names.index("give-up")])[1].tolist(), [-1])
        for kind in (satchel.Env, satchel.VectorEnv):
            self.assertRaisesRegex(satchel.Error, "impossible", kind, [vault() | {"task": {"impossible": True}}])

    def test_numpy_numbers_are_numbers(self):
        task = vault()
        task["task"]["maxSteps"] = numpy.int64(9)
        self.assertIn("steps left 9", satchel.Env([task]).reset()[0])
        world = satchel.World.parse(task)
        self.assertEqual(world.run({"verb": "add", "item": "key", "count": numpy.int32(2)})["count"], 2)

    def test_mistaken_options_are_named(self):
        env = satchel.Env([vault("a")])
        self.assertWarnsRegex(UserWarning, "task_id", env.reset, options={"task_id": 0})
        self.assertRaisesRegex(satchel.Error, "index", env.reset, options={"task": "a"})
        self.assertRaisesRegex(satchel.Error, "pair", satchel.tasks, length="2-4")

    def test_a_yaml_scene_is_one_task(self):
        self.assertEqual(satchel.evaluate(ROOT / "fixtures/errand.yaml", "oracle")["results"][0]["id"], "errand")

    def test_an_episode(self):
        env = pickle.loads(pickle.dumps(satchel.Env([vault("a"), vault("b")])))
        self.assertRaises(gymnasium.error.ResetNeeded, env.step, "look")
        seen, info = env.reset(options={"task": 1})
        self.assertEqual((info["task"], info["actions"], "steps left 6" in seen), (1, ["take key"], True))
        steps = [env.step(step) for step in ["", "Action: pick up the key.", *PLAN[1:], "look"]]
        self.assertEqual([(reward, done, info["reason"]) for _, reward, done, _, info in steps],
                         [(0, False, "syntax"), (0.5, False, ""), (0, False, ""), (0, False, ""), (0.5, True, ""), (0, True, "over")])
        self.assertTrue(steps[1][0].startswith("You take key.\n"))
        self.assertEqual(env.reset(options={"task": 1}), (seen, info))
        for call in (lambda: env.step(3), lambda: env.reset(options={"task": 2}), lambda: env.reset(options={"task": -1})):
            self.assertRaises((satchel.Error, TypeError), call)


class VectorEnvTest(unittest.TestCase):
    tasks = satchel.tasks(WORKSHOP, count=30, length=(1, 3), impossible=0.2)

    def test_it_runs_as_gymnasiums_own_does(self):
        ours = satchel.VectorEnv(self.tasks, WORKSHOP, num_envs=5, threads=2)
        theirs = gymnasium.vector.SyncVectorEnv([lambda: satchel.Env(self.tasks, WORKSHOP, exact=True)] * 5)
        self.assertEqual(ours.metadata["autoreset_mode"], theirs.metadata["autoreset_mode"])
        chance = numpy.random.default_rng(0)
        some = numpy.array([True, False, True, False, False])
        for seed, options in ((7, None), (None, None), ([5, 4, None, 2, 1], None), (3, {"reset_mask": some}), (None, {"task": 4})):
            info = ours.reset(seed=seed, options=options)[1]
            their_info = theirs.reset(seed=seed, options=options and dict(options))[1]
            self.assertEqual(info["task"][info["_task"]].tolist(), their_info["task"][their_info["_task"]].tolist())
            for _ in range(150):
                # Now and then one that is refused.
                actions = pick(chance, info["action_mask"] | (chance.random(info["action_mask"].shape) < 0.02))
                seen, *ends, info = ours.step(actions)
                _, *their_ends, their_info = theirs.step([ours.action_names[action] for action in actions])
                numpy.testing.assert_equal([*ends, info["task"]], [*their_ends, their_info["task"]])
                self.assertIn(seen, ours.observation_space)

    def test_the_spaces_sample_by_the_mask(self):
        env = satchel.VectorEnv(self.tasks, WORKSHOP, num_envs=4)
        masks = env.reset(seed=0)[1]["action_mask"]
        self.assertEqual(env.action_space, gymnasium.vector.utils.batch_space(env.single_action_space, 4))
        for _ in range(20):
            self.assertTrue(masks[0, env.single_action_space.sample(mask=masks[0])])
            for given in (masks, tuple(masks), tuple(masks.astype(numpy.int8))):
                self.assertTrue(masks[range(4), env.action_space.sample(mask=given)].all())

    def test_threads_and_forks_change_nothing(self):
        def rollout(env):
            chance, info, seen = numpy.random.default_rng(0), env.reset(seed=5)[1], []
            for _ in range(100):
                observation, _, _, _, info = env.step(pick(chance, info["action_mask"]))
                seen.append(observation.tobytes())
            return seen

        expected = rollout(satchel.VectorEnv(self.tasks, WORKSHOP, 16))
        threaded = satchel.VectorEnv(self.tasks, WORKSHOP, 16, threads=3)
        self.assertEqual(rollout(threaded), expected)
        if (child := os.fork()) == 0:
            os._exit(rollout(threaded) != expected)
        self.assertEqual(os.waitpid(child, 0)[1], 0)

    def test_an_observation_has_the_goal_and_only_what_is_seen(self):
        env = satchel.VectorEnv([vault()])

        def named(row):
            return {name: value for name, value in zip(env.observation_names, row.tolist()) if value}

        self.assertEqual(named(env.reset()[0][0]),
                         {"steps left": 6, "free slots": 16, "sees key": 1, "near chest": 1, "locked chest": 1, "goal ring": 1})
        for step in PLAN[:3]:
            seen = env.step([env.action_names.index(step)])[0]
        self.assertEqual(named(seen[0]),
                         {"steps left": 3, "free slots": 16, "sees ring": 1, "near chest": 1, "open chest": 1, "goal ring": 1})

    def test_wrong_input_raises_and_changes_nothing(self):
        env = satchel.VectorEnv([vault()], num_envs=2)
        self.assertRaisesRegex(satchel.Error, "reset", env.step, [0, 0])
        self.assertRaisesRegex(satchel.Error, "first reset", env.reset, options={"reset_mask": [True, False]})
        env.reset(seed=0)
        for actions in ([0], [[0, 0]], [0, -1], [0, len(env.action_names)], [0.0, 0.0], ["a", "b"], None, numpy.uint64([0, 2**63])):
            self.assertRaises(satchel.Error, env.step, actions)
        for call in (lambda: env.reset(seed=[1]), lambda: env.reset(options={"task": [0, 1]}),
                     lambda: satchel.VectorEnv([vault()], num_envs=0), lambda: satchel.VectorEnv([vault()], num_envs=10**9),
                     lambda: satchel.VectorEnv(satchel.tasks(count=2))):
            self.assertRaises(satchel.Error, call)
        self.assertEqual(env.step(numpy.zeros(4, numpy.int8)[::2])[0][:, 0].tolist(), [5, 5])

    def test_the_example_learns(self):
        command = [sys.executable, WORKSHOP.with_name("train.py"), "150"]
        lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
        first, last = (json.loads(line.split("%")[0].split()[-1]) for line in (lines[0], lines[-1]))
        self.assertGreater(last, first + 30, lines)
