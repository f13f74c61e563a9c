"""Saves building again the parts of the phones' view that a move has not changed."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


def reuse_last(
    count: int = 1,
) -> Callable[[Callable[[*_Arguments], _Result]], Callable[[*_Arguments], _Result]]:
    """Like `functools.lru_cache`, for arguments that hold dicts and so cannot be hashed.

    Neither the arguments nor the result may be changed afterwards.
    """

    def decorate(build: Callable[[*_Arguments], _Result]) -> Callable[[*_Arguments], _Result]:
        latest: deque[tuple[tuple[*_Arguments], _Result]] = deque(maxlen=count)

        @wraps(build)
        def reusing(*arguments: *_Arguments) -> _Result:
            for known, result in tuple(latest):  # a copy, as another thread may add to it
                if known == arguments:
                    return result
            result = build(*arguments)
            latest.appendleft((arguments, result))
            return result

        return reusing

    return decorate
