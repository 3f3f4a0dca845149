"""One world, driven by steps."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable
from typing import Any

from . import _core

Json = dict[str, Any]
FilePath = str | os.PathLike[str]


def step_bytes(step: str) -> bytes:
    """Encodes a step. A lone surrogate becomes invalid UTF-8, which the engine then reports."""
    if not isinstance(step, str):
        raise TypeError(f"a step must be a str, not {type(step).__name__}")
    return step.encode("utf-8", "surrogatepass")


def _plain(value: Any) -> Any:
    """Converts NumPy's numbers and arrays for JSON, without importing NumPy."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"{value!r} is a {type(value).__name__}, which JSON cannot hold")
    return value.tolist()


def to_json(value: Json | str) -> str:
    return json.dumps(value, default=_plain)


def _object(text: str) -> Json:
    value: Json = json.loads(text)
    return value


class World:
    """A scene at play. Make one with `load` or `parse`; neither runs the scene's script.

    Threads may share one, and take turns. It pickles as a snapshot, which has no steps to undo.
    """

    def __init__(self, core: _core.World) -> None:
        if not isinstance(core, _core.World):
            raise TypeError("make a world with World.load(path) or World.parse(scene)")
        self._core = core

    @classmethod
    def _open(cls, name: FilePath, text: str | None, save: FilePath | None = None) -> World:
        core, faults = _core.World.open(os.fsencode(name), text, os.fsencode(save or ""))
        for fault in faults:
            warnings.warn(fault, stacklevel=3)
        return cls(core)

    @classmethod
    def load(cls, path: FilePath, save: FilePath | None = None) -> World:
        """Opens a scene or a snapshot in YAML or JSON, and applies the save if there is one."""
        return cls._open(path, None, save)

    @classmethod
    def parse(cls, scene: str | Json) -> World:
        """Opens a scene given as YAML text or as a dict. Its includes are relative to the working folder."""
        return cls._open("scene.yaml", scene) if isinstance(scene, str) else cls._open("scene.json", to_json(scene))

    def _step(self, step: str | Json, is_players: bool) -> Json:
        return _object(self._core.run(step_bytes(to_json(step) if isinstance(step, dict) else step), is_players))

    def run(self, step: str | Json) -> Json:
        """Runs an author's step, as text or in JSON form. Gives its result, done or refused; raises `Error`."""
        return self._step(step, False)

    def play(self, step: str | Json) -> Json:
        """As `run`, in the player role. It is read strictly, and counts in no task."""
        return self._step(step, True)

    def dump(self) -> Json:
        """The state of every entity."""
        return _object(self._core.observe("dump"))

    def tree(self) -> str:
        """What the player sees and might do."""
        return str(json.loads(self._core.observe("tree")))

    def details(self) -> str:
        """The tree, with the task, what items do, recipes and every action."""
        return str(json.loads(self._core.observe("details")))

    def actions(self) -> list[str]:
        """Each player step that would succeed now."""
        return list(json.loads(self._core.observe("actions")))

    def hash(self) -> str:
        """Equal for equal states."""
        return str(json.loads(self._core.observe("hash")))

    def clone(self) -> World:
        """An independent world in the same state."""
        return World(self._core.clone())

    def solve(
        self,
        goal: str | None = None,
        *,
        max_states: int = _core.usual_states,
        timeout: float | None = _core.usual_seconds,
    ) -> Json:
        """A shortest plan for a condition, or for the scene's goal, as `{"status", "plan"}`. Ctrl-C stops it."""
        return _object(self._core.solve(goal, max_states, timeout))

    def audit(self, *, timeout: float = _core.usual_seconds) -> Json:
        """The faults of the game's content, as `{"findings", "undecided"}`. Ctrl-C stops it."""
        return _object(self._core.audit(timeout))

    def __copy__(self) -> World:
        return self.clone()

    def __deepcopy__(self, memo: object) -> World:
        return self.clone()

    def __reduce__(self) -> tuple[Callable[[str], World], tuple[str]]:
        return _from_snapshot, (self._core.observe("snapshot"),)


def _from_snapshot(snapshot: str) -> World:
    return World(_core.World.open(b"snapshot.json", snapshot, b"")[0])
