"""Compile functions with Numba, and keep the machine code between runs."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit

_SOURCES = sorted(Path(__file__).parent.parent.rglob("*.py"))
_EDITION = f"{zlib.crc32(b''.join(path.read_bytes() for path in _SOURCES)):08x}"


def _compiled(function: Callable[..., Any], allocates: bool) -> Any:
    """Numba caches a function under its name, and compiles it again only when its own file changes.

    A kernel also holds code from the files that it imports, so a checksum of this folder is made a part of that name.
    """
    function.__qualname__ += f"_{_EDITION}"
    return njit(cache=True, nogil=True, error_model="numpy", _nrt=allocates)(function)  # type: ignore[call-overload]


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that makes no arrays, and so needs no reference counting."""
    return _compiled(function, allocates=False)


def allocating_kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that makes arrays."""
    return _compiled(function, allocates=True)
