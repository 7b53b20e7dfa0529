"""`finvec clean` beside wikiextractor's fastest mode, whole process against whole process."""

import bz2
import re
import resource
import sys
import time
from collections import Counter
from pathlib import Path
from unittest import mock

import typer
from timing import FINVEC, Cost, measure

from finvec.config.schema.reading import Reading
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.extract import read_documents
from finvec.corpus.tokens.tokenize import split_documents
from finvec.corpus.wikitext import inline


def build(dumps: Path, xml: Path, megabytes: int) -> None:
    """One export of the real articles in all `dumps`, repeated to size."""
    texts = [bz2.decompress(path.read_bytes()) for path in sorted(dumps.glob("*.xml.bz2"))]
    pages = [page for text in texts for page in re.findall(rb"(?s)  <page>.*?</page>\n", text) if b"<ns>0</ns>" in page]
    rounds = -(-megabytes * 10**6 // sum(map(len, pages)))
    body = (re.sub(rb"<id>\d+", b"<id>%d" % number, page, count=1) for number, page in enumerate(pages * rounds, 1))
    xml.write_bytes(b"".join([texts[0].partition(b"  <page>")[0], *body, b"</mediawiki>\n"]))
    xml.with_suffix(".xml.bz2").write_bytes(bz2.compress(xml.read_bytes()))


def measure_with_cpu(*command: str | int | Path) -> tuple[Cost, float]:
    """The cost of a command, and the processor seconds of it and of the children that it waited for."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    cost = measure(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return cost, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def tokenizer_share(xml: Path) -> float:
    """Of the text that reaches the last pass, the share that the shortcut leaves to mwparserfromhell."""
    lengths = Counter[bool]()
    has_markup = inline._has_markup

    def count(paragraph: str) -> bool:
        lengths[has_markup(paragraph)] += len(paragraph)
        return has_markup(paragraph)

    with mock.patch.object(inline, "_has_markup", count):
        for _ in read_documents([xml], Reading(), workers=1):
            pass
    return lengths[True] / lengths.total()


def main(dumps: Path, scratch: Path, megabytes: int = 100, peer: bool = True) -> None:
    xml = scratch / f"wiki-{megabytes}.xml"
    if not xml.exists():
        scratch.mkdir(parents=True, exist_ok=True)
        build(dumps, xml, megabytes)
    print(f"{xml.stat().st_size / 1e6:.0f} MB of XML")
    for file in (xml, xml.with_suffix(".xml.bz2")):
        for workers in (1, 2):
            ours, our_cpu = measure_with_cpu(*FINVEC, "clean", file, "--workers", workers)
            print(f"{file.suffix} {workers} workers: finvec {ours}", end="" if peer else "\n", flush=True)
            if peer:
                options = f"--no-templates --json -q -o - --processes {workers}".split()
                theirs, their_cpu = measure_with_cpu(
                    sys.executable, "-m", "wikiextractor.WikiExtractor", *options, file
                )
                ratios = f"{theirs.seconds / ours.seconds:.1f}x, in processor time {their_cpu / our_cpu:.1f}x"
                print(f"  wikiextractor {theirs}  {ratios}")
    print(f"mwparserfromhell's tokenizer reads {tokenizer_share(xml):.0%} of the paragraphs' text")
    texts = [article.text for article in read_documents([xml], Reading(), workers=2)]
    start = time.perf_counter()
    words = sum(len(line) for lines in split_documents(texts, TokenOptions(), Counter()) for line in lines)
    print(f"tokenizing: {words / (time.perf_counter() - start) / 1e6:.1f}M words a second")


if __name__ == "__main__":
    typer.run(main)
