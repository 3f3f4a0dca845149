"""Making tasks, and taking them in."""

from __future__ import annotations

import json
import operator
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, SupportsIndex

from . import _core
from ._errors import Error
from ._world import FilePath, Json, to_json

Scene = FilePath | Json | None
Tasks = FilePath | Iterable[Json]


class Base(NamedTuple):
    """What opens a set of tasks, in a form that pickles."""

    path: bytes
    text: str
    origin: bytes

    @classmethod
    def of(cls, scene: Scene, origin: FilePath = "tasks") -> Base:
        if isinstance(scene, dict):
            return cls(b"", to_json(scene), os.fsencode(origin))
        return cls(b"" if scene is None else os.fsencode(os.path.abspath(scene)), "", os.fsencode(origin))

    def open(self) -> _core.TaskSet:
        return _core.TaskSet(*self)


class Task(NamedTuple):
    id: str
    text: str
    line: int


def read_tasks(given: Tasks, scene: Scene) -> tuple[Base, _core.TaskSet, list[Task]]:
    """Opens each task once, so that a fault or a wrong label shows before any task is played."""
    if isinstance(given, dict):
        raise TypeError("tasks must be a list of scenes; put one task in a list")
    if isinstance(given, (str, os.PathLike)) and _core.is_single_task(os.fsencode(given)):
        if scene is not None:
            raise Error("bad-argument", "a task in YAML takes no scene; name its base under `include`")
        scene, given = given, [{}]
    if isinstance(given, (str, os.PathLike)):
        base, lines = Base.of(scene, given), Path(given).read_text(encoding="utf-8-sig").split("\n")
    else:
        base, lines = Base.of(scene), [to_json(task) for task in given]
    opened, checked = base.open(), []
    for line, text in enumerate(lines, 1):
        if text.strip():
            task_id, faults = opened.check(text, line)
            checked.append(Task(task_id, text, line))
            for fault in faults:
                warnings.warn(fault, stacklevel=3)
    if not checked:
        raise Error("bad-argument", "there is no task")
    return base, opened, checked


def tasks(
    scene: Scene = None,
    count: int = 100,
    seed: int = 0,
    length: int | tuple[int, int] | None = None,
    impossible: float = 0,
    tier: Literal["default", "hard"] = "default",
) -> list[Json]:
    """The tasks that `satchel tasks` prints, each with a proved answer.

    `scene` is a path or a dict. The tasks use its items and recipes, so pass the same scene when you play them.
    Without a scene, each task has an invented world. `length` is how many steps a shortest solution has, and
    `impossible` is the share of tasks that cannot be done. The tier "hard" has tasks that need planning, and takes no scene.
    """
    if operator.index(count) < 0 or not 0 <= operator.index(seed) < 2**64:
        raise Error("bad-argument", "count and seed must be whole numbers from 0")
    if isinstance(length, (str, range)):
        raise Error("bad-argument", f"length must be a number, or a pair such as (2, 6), not {length!r}")
    lengths = (length, length) if isinstance(length, SupportsIndex) else length
    generator = Base.of(scene).open().generator(seed, lengths, impossible, tier)
    return [json.loads(generator.make(index)) for index in range(count)]
