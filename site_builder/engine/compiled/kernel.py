"""How functions are compiled, and where the machine code is kept.

Kernels allocate nothing: their callers hand them every array. That lets numba leave out reference
counting, which adds to both the compile time and the cost of every call.
"""

import hashlib
import os
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba.extending
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from site_builder.engine.compiled.compiler import COMPILER

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item", bound=np.generic)

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Records = NDArray[np.void]

# Numba compiles a function afresh for each width of integer, and for each constant, that it is
# passed. Arguments go through this where they might be either, so that once is enough.
wide = cast(Callable[[Any], int], np.int64)

# Numba's own type hints, where it has any, leave out the options and settings used here.
_numba: Any = numba
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Pages import kernels on several threads. If one restored the cache setting while another read it,
# that kernel would be kept in the current folder.
_setting_cache = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function for Python to call. Other threads run meanwhile."""
    return _entry_point(function, nogil=True)


def brief_kernel(function: Function) -> Function:
    """As `kernel`, but keeping the interpreter lock: getting it back can outlast the work."""
    return _entry_point(function, nogil=False)


def step(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    return cast(Function, _numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def aligned_rows(count: int, width: int, item: type[Item]) -> NDArray[Item]:
    """Zeroed rows, padded so that each starts on a cache line: vector loads then never span two."""
    line = 64
    padded = -(-width // line) * line
    size = count * padded * np.dtype(item).itemsize
    raw = np.zeros(size + line, np.uint8)
    return raw[-raw.ctypes.data % line :][:size].view(item).reshape(count, padded)


class _ForgivingCache(_numba.core.caching.FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs a compilation, where numba's own cache would fail."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (compiled := self._load(signature, context)) is None and (folder := cache_folder()):
            COMPILER.compile(self._py_func, signature, folder.parent)
            return self._load(signature, context)
        return compiled

    def _load(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *entry: Any) -> None:
        with suppress(Exception):
            super().save_overload(*entry)


def _entry_point(function: Function, nogil: bool) -> Function:
    compiled = _numba.njit(nogil=nogil, **_OPTIONS)(function)
    if folder := cache_folder():
        # Numba reads this setting only here, so an author's own kernels are not affected.
        with _setting_cache:
            setting, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
            try:
                compiled._cache = _ForgivingCache(function)
            finally:
                _numba.config.CACHE_DIR = setting
    return cast(Function, compiled)


@cache
def cache_folder() -> Path | None:
    """Where compiled kernels are kept, or None if nothing can be written there.

    Numba notices edits to a kernel's own file but not to a step in another, so the folder is
    named by a hash of the whole engine.
    """
    root = os.environ.get("SITE_BUILDER_KERNELS") or user_cache_path("site-builder") / "kernels"
    folder = Path(root) / _source_hash()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None  # Left to itself, numba would write inside the installed package instead.
    return folder


def _source_hash() -> str:
    digest = hashlib.sha256(f"numba {numba.__version__} numpy {np.__version__}".encode())
    for path in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:20]


def intrinsic(function: Function) -> Function:
    """A function for compiled callers, whose machine code is written out by hand."""
    return cast(Function, _numba.extending.intrinsic(function))


@intrinsic
def _count_bits(_typing_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, words: builder.ctpop(words[0])


# The processor's own instruction, which numba does not offer. For compiled functions only.
count_bits = cast(Callable[[Any], int], _count_bits)
