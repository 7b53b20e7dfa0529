"""Build a synthetic dump of any size, laid out as a Wikimedia mirror, from real prose and real markup.

The prose is reused as often as needed, with new compounds so that the vocabulary keeps growing.
It is good for measuring time, memory and disk, and says nothing about quality.
"""

import bz2
import hashlib
import html
import itertools
import json
import lzma
import random
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer

DATE = "20261201"
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="fi">
<siteinfo>
<dbname>fiwiki</dbname>
<namespaces>
<namespace key="6">Tiedosto</namespace>
<namespace key="14">Luokka</namespace>
</namespaces>
</siteinfo>
"""
PAGE = """<page>
<title>Sivu {0}</title>
<ns>0</ns>
<id>{0}</id>
<revision>
<text xml:space="preserve">{1}</text>
</revision>
</page>
"""
CLOSING = "== Lähteet ==\n{{Viitteet}}\n\n[[Luokka:Sivut]]"


def real_markup(folder: Path) -> tuple[list[str], list[str]]:
    """References, and boxes (infoboxes and tables), cut from real dumps."""
    text = html.unescape("".join(bz2.decompress(p.read_bytes()).decode() for p in sorted(folder.glob("*.bz2"))))
    boxes = re.findall(r"(?m)^\{\{[^{}\n]+\n(?:\s*\|.*\n)+\}\}$|^\{\|.*\n(?:[|!][^}\n]*\n)+\|\}$", text)
    return re.findall(r"<ref(?: [^<>/]*)?>[^<]+</ref>", text), [box for box in boxes if len(box) < 8000]


def pages(data: Path, total: int) -> Iterator[str]:
    rng = random.Random(1)
    references, boxes = real_markup(data / "wiki")
    prose = [
        line for p in sorted(data.glob("text/*.xz")) for line in lzma.decompress(p.read_bytes()).splitlines() if line
    ]
    rng.shuffle(prose)
    paragraphs = itertools.cycle(prose)
    for number in itertools.count(1):
        parts, goal = rng.choices(boxes, k=2), total - rng.expovariate(1 / 130)
        while total > goal:
            words = next(paragraphs).decode().split()
            total -= len(words)
            for at in rng.sample(range(len(words)), len(words) // 7):
                draw = rng.random()
                if draw < 0.6:
                    words[at] = f"[[{words[at]}]]"
                elif draw < 0.95:
                    words[at] += rng.choice(references)
                elif words[at - 1].isalpha():
                    words[at] = words[at - 1] + words[at]
            parts.append(" ".join(words))
        yield PAGE.format(number, html.escape("\n\n".join([*parts, CLOSING])))
        if total <= 0:
            return


def main(data: Path, mirror: Path, words: int = 90_000_000) -> None:
    """Write MIRROR/fiwiki/DATE/ from the `text` and `wiki` folders of DATA."""
    dump = mirror / "fiwiki" / DATE / f"fiwiki-{DATE}-pages-articles.xml.bz2"
    dump.parent.mkdir(parents=True, exist_ok=True)
    xml = itertools.chain([HEADER], pages(data, words), ["</mediawiki>\n"])
    with dump.open("wb") as out, ThreadPoolExecutor(2) as pool:
        while any(batches := ["".join(itertools.islice(xml, 5000)).encode() for _ in range(2)]):
            out.writelines(pool.map(bz2.compress, filter(None, batches)))
    with dump.open("rb") as written:
        entry = {"size": dump.stat().st_size, "sha1": hashlib.file_digest(written, "sha1").hexdigest()}
    status = {"jobs": {"articlesdump": {"status": "done", "files": {dump.name: entry}}}}
    (dump.parent / "dumpstatus.json").write_text(json.dumps(status))
    print(dump, entry)


if __name__ == "__main__":
    typer.run(main)
