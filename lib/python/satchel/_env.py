"""A Gymnasium environment with text in and out."""

from __future__ import annotations

import operator
import string
import warnings
from typing import Any, Literal

import gymnasium

from . import _core, _tasks
from ._errors import Error
from ._spaces import AnyText
from ._world import Json, step_bytes

# Gymnasium's `np_random_seed` once `np_random` has been set.
UNKNOWN_SEED = -1


def known_options(options: Json | None, *known: str) -> Json:
    for name in options or {}:
        if name not in known:
            warnings.warn(f"reset ignores the option {name!r}; it knows {' and '.join(known)}", stacklevel=3)
    return options or {}


def task_number(option: Any, count: int) -> int:
    if isinstance(option, str):
        raise Error("bad-argument", f"the task must be an index into the tasks, not {option!r}")
    number = operator.index(option)
    if not 0 <= number < count:
        raise Error("bad-argument", f"the task must be from 0 to {count - 1}, not {number}")
    return number


class Env(gymnasium.Env[str, str]):
    """Plays one task at a time. An action is a step, read loosely unless `exact`.

    `tasks` is a list of dicts or a task file, and by default 100 invented worlds. An observation is the last step's
    outcome in a sentence, and then the details or the tree. `info` has `actions`, the steps that would succeed;
    `task`, its index; `steps`; and `reason`, `read` and `outcome`, which are "" when there is none.
    `max_length` is the size of a flattened observation. It does not limit the text.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - as Gymnasium declares it.

    def __init__(
        self,
        tasks: _tasks.Tasks | None = None,
        scene: _tasks.Scene = None,
        *,
        view: Literal["details", "tree"] = "details",
        exact: bool = False,
        max_length: int = 8192,
        render_mode: str | None = None,
    ) -> None:
        if view not in ("details", "tree"):
            raise Error("bad-argument", f'view must be "details" or "tree", not {view!r}')
        self._origin, self._base, self._tasks = _tasks.read_tasks(_tasks.tasks(scene) if tasks is None else tasks, scene)
        self._shows_details = view == "details"
        self._is_exact = bool(exact)
        self._dealer: _core.Dealer | None = None
        self._episode: _core.Episode | None = None
        self._task = 0
        # A copy needs these to reach the same state.
        self._seed: str | None = None
        self._deals = 0
        self._steps: list[bytes] | None = None
        self._observation = ""
        self.render_mode = render_mode
        self.action_space = AnyText(80, charset=string.ascii_letters + string.digits + " ")
        self.observation_space = AnyText(max_length, min_length=0, charset=string.printable + "×")

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[str, Json]:
        """Starts a task that the seed picks, or the one that `options={"task": INDEX}` names."""
        super().reset(seed=seed)
        if seed is not None:
            self._seed, self._deals = str(seed), 0
            self._dealer = _core.Dealer(self._seed)
        named = known_options(options, "task").get("task")
        number = self._pick_task() if named is None else task_number(named, len(self._tasks))
        if self._episode is None or number != self._task:
            self._open(number)
        self._steps = []
        observation, *_, info = self._turn(None)
        return observation, info

    def step(self, action: str) -> tuple[str, float, bool, bool, Json]:
        """Any text is a step: one that is refused or not understood costs a step, and changes nothing."""
        return self._turn(step_bytes(action))

    def _pick_task(self) -> int:
        """A seed deals the same tasks as in a VectorEnv. `np_random` picks if it has been set, or there is no seed."""
        if self._dealer is None or self.np_random_seed == UNKNOWN_SEED:
            return int(self.np_random.integers(len(self._tasks)))
        self._deals += 1
        return self._dealer.next(len(self._tasks))

    def _open(self, number: int) -> None:
        self._episode = self._base.open(self._tasks[number].text, self._tasks[number].line, self._is_exact)
        self._task = number

    def _turn(self, step: bytes | None) -> tuple[str, float, bool, bool, Json]:
        if self._episode is None or self._steps is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        if step is not None:
            self._steps.append(step)
        seen, actions, reward, terminated, truncated, steps, reason, read, outcome = self._episode.turn(step, self._shows_details)
        self._observation = seen
        info = {"actions": actions, "task": self._task, "steps": steps, "reason": reason, "read": read, "outcome": outcome}
        return seen, reward, terminated, truncated, info

    def render(self) -> Any:
        """The last observation, if `render_mode` is "ansi"."""
        return self._observation if self.render_mode == "ansi" else None

    def __getstate__(self) -> Json:
        return {**self.__dict__, "_base": None, "_dealer": None, "_episode": None}

    def __setstate__(self, state: Json) -> None:
        """A copy plays the episode's steps again."""
        self.__dict__.update(state)
        self._base = self._origin.open()
        if self._seed is not None:
            self._dealer = _core.Dealer(self._seed)
            for _ in range(self._deals):
                self._dealer.next(len(self._tasks))
        if self._steps is not None:
            steps, self._steps = self._steps, []
            self._open(self._task)
            for step in [None, *steps]:
                self._turn(step)
