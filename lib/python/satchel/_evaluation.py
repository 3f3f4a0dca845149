"""`satchel eval`, for an agent that is a function."""

from __future__ import annotations

import functools
import json
import operator
import traceback
import uuid
import warnings
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import cast

from . import _core
from ._errors import Error
from ._tasks import Base, Scene, Task, Tasks, read_tasks
from ._world import Json, step_bytes, to_json

Agent = Callable[[Json], str | Json] | str


@functools.lru_cache(maxsize=1)
def _opened(base: Base, evaluation: uuid.UUID) -> _core.TaskSet:
    """A worker reads the base once for each evaluation."""
    return base.open()


def _answer_bytes(answer: str | Json) -> bytes:
    is_a_map = isinstance(answer, dict) and isinstance(answer.get("step"), str)
    return step_bytes(to_json(answer) if is_a_map else cast(str, answer))


def _play(opened: _core.TaskSet, task: Task, repeat: int, agent: Agent) -> str:
    if isinstance(agent, str):
        return opened.play(task.id, repeat, task.text, task.line, agent)

    def ask(turn: str) -> tuple[bytes, bytes]:
        try:
            return _answer_bytes(agent(json.loads(turn))), b""
        except Exception as error:  # noqa: BLE001 - whatever it is, it costs one task.
            place = traceback.extract_tb(error.__traceback__)[-1]
            return b"", step_bytes(f"the agent raised {error!r} at {Path(place.filename).name}:{place.lineno}")

    return opened.play(task.id, repeat, task.text, task.line, ask)


def _play_on_worker(base: Base, evaluation: uuid.UUID, task: Task, repeat: int, agent: Agent) -> str:
    return _play(_opened(base, evaluation), task, repeat, agent)


def evaluate(
    tasks: Tasks, agent: Agent, scene: Scene = None, executor: Executor | None = None, repeats: int | None = None
) -> Json:
    """Has an agent play tasks. Gives the summary of `satchel eval`, with each task's line under `results`.

    `tasks` is a list of dicts or a task file. `agent` is "random", "greedy", "oracle", or a function from a turn
    to a step or to `{"step": TEXT, "usage": {NAME: NUMBER}}`. If the function raises, that task ends as
    `agent-error`. With `repeats`, each task is played that many times.

    An executor spreads the tasks; its workers must be able to unpickle the agent, and to read the scene if that is
    a file. If the executor breaks, its exception is raised, since a task that was never played has no score.
    """
    if not callable(agent) and agent not in ("random", "greedy", "oracle"):
        raise Error("bad-argument", f'an agent is a function, "random", "greedy" or "oracle", not {agent!r}')
    if repeats is not None and not 1 <= operator.index(repeats) <= _core.most_repeats:
        raise Error("bad-argument", f"repeats must be from 1 to {_core.most_repeats}, not {repeats}")
    base, opened, checked = read_tasks(tasks, scene)
    [(task_id, times)] = Counter(task.id for task in checked).most_common(1)
    if times > 1:
        raise Error("bad-file", f"{times} tasks have the id {task_id!r}, and results are told apart by id")

    plays = [(task, repeat + 1) for task in checked for repeat in range(repeats or 1)]
    if executor is None:
        lines = [_play(opened, *play, agent) for play in plays]
    else:
        evaluation = uuid.uuid4()
        futures: list[Future[str]] = []
        try:
            futures.extend(executor.submit(_play_on_worker, base, evaluation, *play, agent) for play in plays)
            lines = [future.result() for future in futures]
        finally:
            for future in futures:
                future.cancel()

    results = [json.loads(line) for line in lines]
    if failed := [result for result in results if result["outcome"] == "agent-error"]:
        first = f"in {failed[0]['id']!r}, {failed[0]['message']}"
        warnings.warn(f"{len(failed)} of {len(results)} tasks ended as agent-error; {first}", stacklevel=2)
    return {**json.loads(_core.summarise(lines, repeats)), "results": results}
