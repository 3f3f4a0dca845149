"""The Python package beside a pipe to `serve`. Run it with a Python that has Gymnasium, and build/python on its path."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy
import satchel
from measure import SATCHEL, row

SCENE = "fixtures/adventure.yaml"
EPISODE = 50
TASKS = [{"task": {"maxSteps": EPISODE}}]


def by_pipe(view: str, steps: int = 5000) -> float:
    chance = random.Random(1)
    with subprocess.Popen([SATCHEL, "serve", SCENE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stdin and server.stdout
        actions: list[str] = []
        start = time.perf_counter()
        for number in range(steps):
            step = {"step": chance.choice(actions), "role": "player"} if actions and number % EPISODE else {"step": "reset"}
            server.stdin.write(json.dumps({**step, "observe": [view, "actions"]}) + "\n")
            server.stdin.flush()
            actions = json.loads(server.stdout.readline())["actions"]
        return steps / (time.perf_counter() - start)


def by_env(view: Literal["details", "tree"], steps: int = 10_000) -> float:
    chance = random.Random(1)
    env = satchel.Env(TASKS, SCENE, view=view)
    _, info = env.reset(seed=0)
    start = time.perf_counter()
    for _ in range(steps):
        info = env.step(chance.choice(info["actions"]))[-1] if info["actions"] and not info["outcome"] else env.reset()[1]
    return steps / (time.perf_counter() - start)


def by_index(threads: int, environments: int, steps: int = 102_400) -> float:
    """With the time that NumPy takes to pick among the legal actions."""
    chance = numpy.random.default_rng(1)
    env = satchel.VectorEnv(TASKS, SCENE, num_envs=environments, threads=threads)
    _, info = env.reset(seed=0)
    start = time.perf_counter()
    for _ in range(steps // environments):
        # Not `wait` and `give-up`, which `actions` does not list either.
        legal = info["action_mask"][:, 2:]
        info = env.step(2 + (chance.integers(1, 256, legal.shape, numpy.uint8) * legal).argmax(axis=1))[-1]
    return steps / (time.perf_counter() - start)


def peak_kib(environments: int) -> int:
    """The peak memory of a process that plays 100 steps in each environment."""
    program = f"import from_python; from_python.by_index(1, {environments}, {100 * environments}); print(open('/proc/self/status').read())"
    status = subprocess.check_output([sys.executable, "-B", "-c", f"import sys; sys.path.append('tests/bench'); {program}"], text=True)
    return int(status.split("VmHWM:")[1].split()[0])


def seconds_to_score(times: int = 200) -> float:
    """For a hard task's plan of 20 steps."""
    [task] = satchel.tasks(count=1, length=20, tier="hard")
    reply = "\n".join(task["task"]["plan"])
    start = time.perf_counter()
    rewards = {satchel.score(task, reply) for _ in range(times)}
    assert rewards == {1}
    return (time.perf_counter() - start) / times


def main() -> None:
    works: dict[str, tuple[Callable[[], float], str]] = {
        "A pipe to `serve`, with the tree": (partial(by_pipe, "text"), "tree"),
        "A pipe to `serve`, with `details`": (partial(by_pipe, "details"), "details"),
        '`Env(view="tree")`': (partial(by_env, "tree"), "tree"),
        "`Env`, with `details`": (partial(by_env, "details"), "details"),
        "`VectorEnv`, 32 environments, one thread": (partial(by_index, 1, 32), "tree"),
        "1,024 environments, one thread": (partial(by_index, 1, 1024), "tree"),
        "1,024 environments, two threads": (partial(by_index, 2, 1024), "tree"),
    }
    rounds = [[work() for work, _ in works.values()] for _ in range(5)]
    rates = [max(times) for times in zip(*rounds)]
    pipes = {"tree": rates[0], "details": rates[1]}
    for (name, (_, view)), rate in zip(works.items(), rates):
        row(name, f"{rate:,.0f} steps/s", f"{rate / pipes[view]:.1f} × the pipe with the {view}")
    each = (peak_kib(8192) - peak_kib(1024)) / (8192 - 1024)
    row("Each further environment, with its rows of the arrays", f"{each:.1f} KiB", f"1,024 run at {rates[5] / rates[4]:.2f} × the rate of 32")
    row("`score` of a plan of 20 steps", f"{1000 * min(seconds_to_score() for _ in range(5)):.2f} ms", "")


if __name__ == "__main__":
    main()
