"""Satchel: a headless inventory engine, with tasks and Gymnasium environments for agents.

Only `Env` and `VectorEnv` need Gymnasium and NumPy.
"""

import importlib.util
from typing import TYPE_CHECKING

from ._core import version as __version__
from ._errors import Error
from ._evaluation import evaluate
from ._tasks import tasks
from ._training import ToolEnv, prompt, score
from ._world import World

__all__ = ["Error", "ToolEnv", "World", "__version__", "evaluate", "prompt", "score", "tasks"]

if TYPE_CHECKING or importlib.util.find_spec("gymnasium"):
    import gymnasium

    from ._env import Env
    from ._vector_env import VectorEnv

    __all__ += ["Env", "VectorEnv"]
    gymnasium.register("Satchel-v0", entry_point="satchel:Env")
else:

    def __getattr__(name: str) -> object:
        hint = "; it needs Gymnasium: pip install gymnasium" if name in ("Env", "VectorEnv") else ""
        raise AttributeError(f"module 'satchel' has no attribute {name!r}{hint}")
