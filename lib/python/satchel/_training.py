"""Tasks in the shapes that training libraries take: a prompt with a reward function, and an episode as tools."""

from __future__ import annotations

from typing import Any

from . import _core
from ._errors import Error
from ._tasks import Base, Scene
from ._world import Json, step_bytes, to_json


def _task_text(task: Json | str) -> str:
    return task if isinstance(task, str) else to_json(task)


def _reply_text(reply: object) -> str:
    """A conversation's reply is the content of its last message, and a missing reply is empty."""
    if isinstance(reply, list) and reply:
        return _reply_text(reply[-1])
    if isinstance(reply, dict):
        return _reply_text(reply.get("content", reply.get("text")))
    if isinstance(reply, bytes):
        return reply.decode(errors="replace")
    return reply if isinstance(reply, str) else ""


def prompt(task: Json | str, scene: Scene = None) -> str:
    """The whole task as one text, with the world revealed. It asks for a plan with one step on each line.

    `task` is a dict or its JSON, and `scene` is the base scene that it builds on.
    """
    return Base.of(scene, "task").open().prompt(_task_text(task))


def score(task: Json | str, reply: object, scene: Scene = None) -> float:
    """The reward, from -1 to 1, of playing the reply's steps.

    The plan is the last `<answer>` block or code fence, or else the whole reply. Steps are read loosely, and list
    markers are ignored. `reply` is a text or a list of chat messages. No reply raises an error, but a faulty task does.
    """
    return Base.of(scene, "task").open().score(_task_text(task), step_bytes(_reply_text(reply)))


class ToolEnv:
    """One episode at a time, which a model plays by calling the tool `act`."""

    def __init__(self, scene: Scene = None) -> None:
        self._base = Base.of(scene, "task").open()
        self._episode: _core.Episode | None = None
        self._reward = 0.0

    def reset(self, task: Json | str, **ignored: Any) -> str:
        """Starts a task.

        Args:
            task: The task, as a dict or as its JSON.
            **ignored: The other columns of a dataset's row.

        Returns:
            The task's instruction, and what the player sees.
        """
        text = _task_text(task)
        self._episode, self._reward = None, 0.0
        self._base.check(text, 1)
        self._episode = self._base.open(text, 1, False)
        return self._episode.turn(None, True)[0]

    def act(self, step: str) -> str:
        """Takes one step in the game. Every step counts against the limit, even one that fails.

        Args:
            step: One command, such as `take key`, `use key on chest` or `go north`. The lines that start with `>`
                are steps that you can try now. Send `give-up` only if the task cannot be done.

        Returns:
            What happened, and what you now see.
        """
        if self._episode is None:
            raise Error("bad-argument", "call reset before act")
        seen, _, reward, *_, outcome = self._episode.turn(step_bytes(str(step)), True)
        self._reward += reward
        return f"{seen.splitlines()[0]}\nThe task has ended: {outcome}." if outcome else seen

    def get_reward(self) -> float:
        """Gives the episode's reward so far.

        Returns:
            The sum of the steps' rewards, from -1 to 1.
        """
        return round(self._reward, 9)
