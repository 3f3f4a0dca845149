"""The limits that take gigabytes to reach. Prints the time and peak memory of each run.

From tests/cli: SATCHEL=/path/to/satchel python3 -B -m unittest heavy/test_large_limits.py
"""

import subprocess
import sys

from limit_trials import LimitCase
from support import MIB, SATCHEL, capped

# A child of the test itself would start out with the test's own peak memory.
MEASURE = """
import resource, subprocess, sys, time
started = time.monotonic()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, timeout=120).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"exit {status}, {time.monotonic() - started:.2f} s, {used.ru_utime + used.ru_stime:.2f} s of CPU,",
      f"{used.ru_maxrss >> 10} MiB")
sys.exit(status)
"""


def definitions(key, count, body, before=""):
    return '{%s"%s": {%s}}' % (before, key, ",".join(f'"a{index}":{body}' for index in range(count)))


class LargeLimitTest(LimitCase):
    memory = 6144 * MIB

    def attempt(self, name, content, status):
        command = [sys.executable, "-c", MEASURE, SATCHEL, "run", self.write(name, content), "--show", "steps"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                              preexec_fn=capped(memory=self.memory))
        print(f"\n{self._testMethodName}: {done.stdout.strip()}", end="", flush=True)
        self.assertEqual(done.returncode, status, done.stderr[:500])
        return done

    def assert_file_size(self, mebibytes, name, head, row, tail):
        def document(size):
            rows = row * ((size - len(head) - len(tail)) // len(row))
            return (head + rows + tail).ljust(size)

        self.assert_limit(mebibytes * MIB, document, name, f"{mebibytes} MiB")

    def test_json_size(self):
        self.assert_file_size(256, "scene.json", '{"meta": [', '{"item": "potion of healing", "count": 3},\n', "0]}")

    def test_yaml_size(self):
        self.assert_file_size(32, "scene.yaml", "meta:\n", "  - {item: potion of healing, count: 3}\n", "")

    def test_items(self):
        self.assert_limit(100_000, lambda count: definitions("items", count, '{"maxStack": 5}'))

    def test_recipes(self):
        body = '{"inputs": [{"item": "a"}], "outputs": ["a"]}'
        self.assert_limit(100_000, lambda count: definitions("recipes", count, body, '"items": {"a": {}}, '))

    def test_entities(self):
        self.assert_limit(1_000_000, lambda count: definitions("entities", count, '{"health": 5}'))

    def test_slots_in_all(self):
        def bags(slots):
            sizes = [50_000] * (slots // 50_000) + [slots % 50_000]
            return {"entities": {f"a{index}": {"inventory": {"slots": size}} for index, size in enumerate(sizes)}}

        self.assert_limit(20_000_000, bags)
