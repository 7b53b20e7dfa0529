"""Compile functions with Numba, and keep the machine code between runs where that is possible."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache

_SOURCES = sorted(Path(__file__).parent.parent.rglob("*.py"))
_EDITION = f"{zlib.crc32(b''.join(path.read_bytes() for path in _SOURCES)):08x}"
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _OptionalCache(FunctionCache):
    """A full disk or quota costs the next run a compilation, and this one nothing."""

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def _cached(function: Callable[..., Any], **options: Any) -> Any:
    """Numba caches a function under its name, and compiles it again only when its own file changes.

    A kernel also holds code from the files that it imports, so a checksum of `training/` is made a part of that name.
    """
    function.__qualname__ += f"_{_EDITION}"
    dispatcher = njit(**_OPTIONS, **options)(function)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache can be written to
        dispatcher._cache = _OptionalCache(function)
    return dispatcher


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that makes no arrays, and so needs no reference counting."""
    return _cached(function, _nrt=False)


def allocating_kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that makes arrays."""
    return _cached(function, _nrt=True)


def inlined(function: Callable[..., Any]) -> Any:
    """Compile a function that makes no arrays into each kernel that calls it, which saves passing its arguments."""
    return njit(**_OPTIONS, _nrt=False, forceinline=True)(function)  # type: ignore[call-overload]
