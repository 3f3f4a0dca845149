"""A Gymnasium vector environment that is stepped in C++."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._env import UNKNOWN_SEED, known_options, task_number
from ._errors import Error
from ._spaces import MaskedDiscrete, MaskedMultiDiscrete
from ._tasks import Scene, Tasks, read_tasks
from ._world import Json

Observations = NDArray[numpy.float32]
Flags = NDArray[numpy.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Observations, ArrayLike, Any]):
    """Plays `num_envs` tasks at once, all over one catalog.

    An action is an index into `action_names`, and a row of observations has the columns `observation_names`.
    `info` has `action_mask`, which is true for just the actions that would succeed; `task`, the index of each
    one's task; and `won`. An environment whose task has ended ignores its next action, and starts another.
    """

    def __init__(self, tasks: Tasks, scene: Scene = None, num_envs: int = 1, threads: int = 1) -> None:
        if operator.index(num_envs) < 1 or operator.index(threads) < 1:
            raise Error("bad-argument", "num_envs and threads must be at least 1")
        _, base, checked = read_tasks(tasks, scene)
        self._batch = _core.Batch(base, [(task.text, task.line) for task in checked], num_envs, threads)
        self._task_count = len(checked)
        self._is_seeded = False
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
        self.action_names: list[str] = self._batch.action_names
        self.observation_names: list[str] = self._batch.observation_names
        self._columns = len(self.observation_names), len(self.action_names)
        self.single_action_space = MaskedDiscrete(len(self.action_names))
        self.single_observation_space = gymnasium.spaces.Box(-numpy.inf, numpy.inf, (len(self.observation_names),))
        self.action_space = MaskedMultiDiscrete(numpy.full(num_envs, len(self.action_names)))
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def _for_each(self, name: str, values: Any) -> list[Any]:
        if numpy.shape(values) != (self.num_envs,):
            raise Error("bad-argument", f"{name} must have the shape ({self.num_envs},), not {numpy.shape(values)}")
        return list(values)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        seeds: list[int | None] = [None] * self.num_envs
        if isinstance(seed, (int, numpy.integer)):
            super().reset(seed=int(seed))
            seeds = [int(seed) + index for index in range(self.num_envs)]
        elif seed is not None:
            seeds = [None if some is None else operator.index(some) for some in self._for_each("seed", seed)]
        if self._is_seeded and self.np_random_seed != UNKNOWN_SEED:
            return seeds
        return [int(self.np_random.integers(2**63)) if some is None else some for some in seeds]

    def _new_frame(self) -> _core._Frame:
        """New arrays for each call, since callers keep them."""
        rows, empty = self.num_envs, numpy.empty
        tables = empty((rows, self._columns[0]), numpy.float32), empty((rows, self._columns[1]), bool)
        return *tables, empty(rows), empty(rows, bool), empty(rows, bool), empty(rows, bool), empty(rows, numpy.int64)

    def _info(self, masks: Flags, won: Flags, tasks: NDArray[numpy.int64], present: Flags) -> Json:
        return {"action_mask": masks, "_action_mask": present, "task": tasks, "_task": present, "won": won, "_won": present}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Observations, Json]:
        """Environment I picks the tasks that an `Env` would with `seed + I`.

        `options` may have `task`, which is one index for all environments or an index for each.
        It may have `reset_mask`, which says which environments to reset.
        """
        options = known_options(options, "task", "reset_mask")
        named: Any = options.get("task")
        tasks = [named] * self.num_envs if numpy.ndim(named) == 0 else self._for_each("task", named)
        chosen = self._for_each("reset_mask", options.get("reset_mask", [True] * self.num_envs))
        restarts = [
            (index, None if own is None else str(own), None if task is None else task_number(task, self._task_count))
            for index, (own, task) in enumerate(zip(self._seeds(seed), tasks))
            if chosen[index]
        ]
        observations, masks, _, _, _, won, playing = frame = self._new_frame()
        self._batch.reset(restarts, frame)
        self._is_seeded = True
        return observations, self._info(masks, won, playing, numpy.array(chosen, dtype=bool))

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[numpy.float64], Flags, Flags, Json]:
        """An action that is not in the mask is refused: it costs a step, and changes nothing."""
        indexes = numpy.asarray(actions)
        if indexes.shape != (self.num_envs,) or indexes.dtype.kind not in "iu":
            given = f"{indexes.dtype} of the shape {indexes.shape}"
            raise Error("bad-argument", f"actions must be integers of the shape ({self.num_envs},), not {given}")
        observations, masks, rewards, terminated, truncated, won, tasks = frame = self._new_frame()
        self._batch.step(indexes.astype(numpy.int64), frame)
        return observations, rewards, terminated, truncated, self._info(masks, won, tasks, numpy.ones(self.num_envs, bool))
