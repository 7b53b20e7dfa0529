"""Progress and time left, on standard error."""

import logging
import sys
from typing import Any

from tqdm import tqdm

from finvec.parallel import is_worker

log = logging.getLogger("finvec")
LIVE_SECONDS, LOGGED_SECONDS = 0.3, 30


def progress(label: str, total: float | None, unit: str, **options: Any) -> tqdm:
    """A bar with the time left, for work that takes a while.

    It is live in a terminal or a notebook. A workflow job whose output goes to a file updates it twice a minute.
    Worker processes show none, since theirs would overwrite each other.
    """
    is_live = sys.stderr.isatty() or "ipykernel" in sys.modules
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=bool(total is None or total > 999),
        mininterval=LIVE_SECONDS if is_live else LOGGED_SECONDS,
        maxinterval=2 * LOGGED_SECONDS,
        smoothing=0,
        disable=is_worker() or not (is_live or log.isEnabledFor(logging.INFO)),
        **{"leave": False, "delay": 2 * LIVE_SECONDS if is_live else LOGGED_SECONDS} | options,
    )
