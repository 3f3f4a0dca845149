"""Times whole processes. Each figure is the best of several runs, since noise only ever adds."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

SATCHEL = str(Path("build/satchel").resolve())
Command = list[str | Path]


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float


def cost_once(command: Command) -> Cost:
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    child = os.posix_spawn(command[0], command, os.environ, file_actions=silence)
    _, status, usage = os.wait4(child, 0)
    if status != 0:
        raise RuntimeError(f"{command} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def best_cost(command: Command, runs: int = 5) -> Cost:
    return min(cost_once(command) for _ in range(runs))


def peak_bytes(command: Command) -> int:
    """Through `time`, since a child of this process would start with this one's peak."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) * 1024


def row(work: str, figure: str, ratio: str = "") -> None:
    print(f"| {work} | {figure} | {ratio} |", flush=True)
