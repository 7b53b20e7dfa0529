"""What is worked out from simplemma's dictionaries, kept in the user's cache so that it opens at once."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import simplemma
from marisa_trie import BytesTrie
from platformdirs import user_cache_path

from finvec.io.files import checksum, digest
from finvec.progress import log


def cached_trie(name: str, sources: Sequence[Path], records: Callable[[], Iterable[tuple[str, bytes]]]) -> BytesTrie:
    """The trie of `records`, which are made anew only when simplemma or one of the files `sources` has changed."""
    key = digest([simplemma.__version__, *map(checksum, sources)])
    path = user_cache_path("finvec") / f"{name}-{key}.marisa"
    try:
        return BytesTrie().load(str(path))
    except (OSError, RuntimeError):  # absent or damaged
        trie = BytesTrie(records())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:  # two jobs may be doing this at once
            whole = Path(scratch) / path.name
            whole.write_bytes(trie.tobytes())
            whole.replace(path)
    except OSError as error:
        log.warning(f"{path.parent}: {error.strerror}. The lemma dictionary will be prepared again next time.")
    return trie
