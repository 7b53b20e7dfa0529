"""Find the font that the config names."""

from contextlib import suppress
from difflib import get_close_matches

from matplotlib import font_manager

from finvec.errors import FinvecError

MOST_LISTED = 10
_SYMBOL_FONTS = ("cm", "STIXNonUnicode", "STIXSize", "DejaVu Sans Display", "DejaVu Serif Display", "Last Resort")
"""matplotlib brings these for its formulas. They have no ä."""


def _families() -> dict[str, str]:
    """The fonts that matplotlib knows, by their names in lower case."""
    names = {font.name for font in font_manager.fontManager.ttflist if not font.name.startswith(_SYMBOL_FONTS)}
    return {name.lower(): name for name in sorted(names, key=lambda name: (len(name), name))}


def find_font(wanted: str) -> str:
    """The font's name as matplotlib spells it. A font that is not installed is an error that lists some that are."""
    if wanted.lower() not in _families():  # matplotlib's list is a cache, and lacks what was installed since
        listed = {font.fname for font in font_manager.fontManager.ttflist}
        for file in set(font_manager.findSystemFonts()) - listed:
            with suppress(OSError, RuntimeError):  # a bitmap font, or a damaged one
                font_manager.fontManager.addfont(file)
    families = _families()
    if wanted.lower() in families:
        return families[wanted.lower()]
    plain = [name for name in families if name.endswith((" serif", " sans", " roman"))]
    nearest_first = dict.fromkeys([*get_close_matches(wanted.lower(), families), *plain, *families])
    some = [families[name] for name in nearest_first][:MOST_LISTED]
    raise FinvecError(f"figures.font: '{wanted}' is not installed. Some fonts that are: {', '.join(some)}.")
