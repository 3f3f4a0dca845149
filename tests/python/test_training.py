"""prompt, score and ToolEnv, and repeats in evaluate."""

import json
import unittest

import satchel
from support import PLAN, vault


class Training(unittest.TestCase):
    def test_a_prompt_reveals_the_world_but_not_the_answer(self):
        task = vault()
        task["task"]["plan"] = PLAN
        text = satchel.prompt(json.dumps(task))
        self.assertIn("holds Ring of 火 ×1", text)
        self.assertNotIn("take ring", text)

    def test_no_reply_raises(self):
        plan = "\n".join(PLAN)
        for reply, reward in ((plan, 1), ([{"role": "assistant", "content": plan}], 1), (None, 0), ([], 0), ("\0\ud800```", 0), ("x" * 2**21, 0)):
            self.assertEqual(satchel.score(vault(), reply), reward)

    def test_a_faulty_task_raises(self):
        with self.assertRaises(satchel.Error):
            satchel.score({"items": {}}, "look")

    def test_tools_keep_the_reward_after_the_end_and_forget_it_on_reset(self):
        env = satchel.ToolEnv()
        with self.assertRaises(satchel.Error):
            env.act("look")
        env.reset(task=vault(), prompt="unused")
        self.assertIn("The task has ended: won.", [env.act(step) for step in PLAN][-1])
        env.act("give-up")
        self.assertEqual(env.get_reward(), 1)
        env.reset(task=vault())
        self.assertEqual(env.get_reward(), 0)

    def test_evaluate_repeats_and_adds_up_usage(self):
        def agent(turn):
            return {"step": PLAN[turn["steps"]] if turn["repeat"] == 1 else "give-up", "usage": {"tokens": 2}}

        summary = satchel.evaluate([vault()], agent, repeats=2)
        self.assertEqual([summary[key] for key in ("rate", "passAny", "passAll", "usage")], [0.5, 1, 0, {"tokens": 10}])
