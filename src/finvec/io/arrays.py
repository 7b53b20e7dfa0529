"""NumPy arrays on disk."""

from pathlib import Path

import numpy as np

from finvec.errors import FinvecError
from finvec.io.drafts import atomic
from finvec.io.files import reading

ROWS_AT_A_TIME = 4096


def save_array(path: Path, array: np.ndarray) -> None:
    """Like `np.save`, but quick and without a whole copy when `array` is a view of padded rows."""
    header = {"descr": np.lib.format.dtype_to_descr(array.dtype), "fortran_order": False, "shape": array.shape}
    with atomic(path) as temporary, temporary.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for start in range(0, len(array), ROWS_AT_A_TIME):
            file.write(np.ascontiguousarray(array[start : start + ROWS_AT_A_TIME]).data)


def load_array(path: Path) -> np.ndarray:
    """Map an array into memory. Nothing is unpickled, and nothing is allocated for what the header claims."""
    with reading(path):
        try:
            return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
        except ValueError as error:
            raise FinvecError(f"{path}: the file is truncated or damaged ({error})") from None
