"""Gymnasium's spaces, adapted to text in any script and to masks of booleans."""

from __future__ import annotations

import warnings
from typing import Any, NoReturn

import gymnasium
import numpy
from gymnasium.spaces import utils
from gymnasium.vector.utils import create_shared_memory
from numpy.typing import NDArray

_BYTE_VALUES = 256


class AnyText(gymnasium.spaces.Text):
    """Contains any text, since a scene's names can be in any script. Sampling uses only the space's own characters.

    With N such characters, flattened text has their indexes, and N as padding, as for any `Text`.
    Every other character becomes its bytes in UTF-8, each plus N + 1.
    """

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __repr__(self) -> str:
        return "AnyText()"


@create_shared_memory.register(AnyText)
def _refuse_shared_memory(space: AnyText, n: int = 1, ctx: Any = None) -> NoReturn:
    """Shared memory would garble the text. AsyncVectorEnv answers this by asking for `shared_memory=False`."""
    raise gymnasium.error.CustomSpaceError("text of any length and script does not fit in shared memory")


@utils.flatten_space.register(AnyText)
def _flatten_space(space: AnyText) -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(0, len(space.character_list) + _BYTE_VALUES, (space.max_length,), numpy.int32)


@utils.flatten.register(AnyText)
def _flatten(space: AnyText, text: str) -> NDArray[numpy.int32]:  # type: ignore[misc]  # mypy cannot match Space[T].
    padding = len(space.character_list)
    codes: list[int] = []
    for character in text:
        if character in space.character_set:
            codes.append(int(space.character_index(character)))
        else:
            codes.extend(padding + 1 + byte for byte in character.encode())
    if len(codes) > space.max_length:
        warnings.warn(f"flattening cuts text at {space.max_length} entries; give Env a larger max_length", stacklevel=3)
        del codes[space.max_length :]
    flat = numpy.full(space.max_length, padding, numpy.int32)
    flat[: len(codes)] = codes
    return flat


@utils.unflatten.register(AnyText)
def _unflatten(space: AnyText, flat: NDArray[numpy.int32]) -> str:  # type: ignore[misc]
    padding = len(space.character_list)
    pieces = [character.encode() for character in space.character_list] + [b""]
    encoded = b"".join(pieces[code] if code <= padding else bytes([code - padding - 1]) for code in map(int, flat))
    return encoded.decode(errors="replace")


def _as_int8(mask: Any) -> Any:
    """Gymnasium takes masks only as int8. `action_mask` has booleans, so that it can index an array."""
    return mask.astype(numpy.int8) if isinstance(mask, numpy.ndarray) and mask.dtype == bool else mask


class MaskedDiscrete(gymnasium.spaces.Discrete):  # type: ignore[type-arg]  # Gymnasium 1.1 takes no parameter.
    """`sample` takes a row of `action_mask`."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(_as_int8(mask), probability)


class MaskedMultiDiscrete(gymnasium.spaces.MultiDiscrete):
    """`sample` takes `action_mask`, or a tuple of its rows."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[numpy.integer[Any]]:
        return super().sample(None if mask is None else tuple(map(_as_int8, mask)), probability)
