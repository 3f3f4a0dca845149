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


def cost_once(command: Command, expected: int = 0) -> Cost:
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0), (os.POSIX_SPAWN_DUP2, 1, 2)]
    start = time.perf_counter()
    child = os.posix_spawn(command[0], command, os.environ, file_actions=silence)
    _, status, usage = os.wait4(child, 0)
    if os.waitstatus_to_exitcode(status) != expected:
        raise RuntimeError(f"{command} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def best_cost(command: Command, runs: int = 5, status: int = 0) -> Cost:
    return min(cost_once(command, status) for _ in range(runs))


def peak_bytes(command: Command, status: int = 0) -> int:
    """Through `time`, since a child of this process would start with this one's peak."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode != status:
        raise RuntimeError(f"{command} failed")
    return int(done.stderr.split()[-1]) * 1024


def row(work: str, figure: str, ratio: str = "") -> None:
    print(f"| {work} | {figure} | {ratio} |", flush=True)
