"""The limits of VectorEnv from both sides, each in a process with its memory and time capped."""

import resource
import subprocess
import sys
import unittest

PROGRAM = """
import satchel, sys
environments, threads, exits = map(int, sys.argv[1:])
entities = {"hero": {"health": 1}}
for index in range(exits):
    entities.setdefault(f"hall{index // 100}", {"place": {"exits": {}}})["place"]["exits"][f"way{index}"] = "hall0"
task = {"entities": entities, "goal": "dead hero"}
try:
    vector = satchel.VectorEnv([task], num_envs=environments, threads=threads)
except satchel.Error as error:
    sys.exit(error.message)
vector.reset(seed=0)
vector.step([0] * environments)
print(len(vector.action_names))
"""


def cap():
    # Each thread reserves addresses that it never uses, so this caps what is written to.
    resource.setrlimit(resource.RLIMIT_DATA, (6 << 30, 6 << 30))


def attempt(environments=1, threads=1, exits=1):
    command = [sys.executable, "-B", "-c", PROGRAM, str(environments), str(threads), str(exits)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, preexec_fn=cap, check=False)


class LimitTest(unittest.TestCase):
    def assert_limit(self, named, name, limit, **others):
        at, past = (attempt(**{name: size}, **others) for size in (limit, limit + 1))
        self.assertEqual(at.returncode, 0, at.stderr)
        self.assertEqual(past.returncode, 1)
        self.assertIn(named, past.stderr)

    def test_environments(self):
        self.assert_limit("65536 environments", "environments", 65_536)

    def test_threads(self):
        self.assert_limit("256 threads", "threads", 256, environments=256)

    def test_actions(self):
        other_actions = int(attempt().stdout) - 1
        self.assert_limit("1000000 actions", "exits", 1_000_000 - other_actions)
