"""The downloads that a study needs."""

from dataclasses import dataclass
from pathlib import Path

from finvec.config.known import KNOWN_REFERENCES, KNOWN_TESTS
from finvec.config.schema.corpora import Corpus
from finvec.config.schema.references import Reference
from finvec.config.schema.study import Study
from finvec.config.schema.tests import Test
from finvec.pipeline.steps.inputs import Address, Download, DownloadDump, DownloadFiles, DownloadReference
from finvec.pipeline.storage.layout import Layout


@dataclass(frozen=True)
class Downloads:
    """Each method gives None for an entry that is on this machine."""

    study: Study
    layout: Layout

    @property
    def folder(self) -> Path:
        return Path(self.study.downloads).expanduser()

    def of_corpus(self, corpus: Corpus) -> Download | None:
        if corpus.wikipedia:
            wiki = self.study.language.replace("-", "_") + "wiki"
            mirror = Address.of(corpus.mirror)
            return DownloadDump(
                layout=self.layout, downloads=self.folder, mirror=mirror, wiki=wiki, date=corpus.wikipedia
            )
        return self._of_urls({corpus.url: corpus.sha256}) if corpus.url else None

    def of_test(self, test: Test) -> Download | None:
        if test.url:
            return self._of_urls({test.url: test.sha256})
        if test.path or test.name == "demo":
            return None
        known = KNOWN_TESTS[test.name]
        return self._of_urls({f"{known.folder}/{name}": sha256 for name, sha256 in known.files.items()})

    def of_reference(self, reference: Reference) -> DownloadFiles | None:
        if reference.path or reference.pretrained:
            return None
        url = reference.url or KNOWN_REFERENCES[reference.name]
        return self._of_urls({url: reference.sha256}, DownloadReference)

    def _of_urls(self, sums: dict[str, str | None], kind: type[DownloadFiles] = DownloadFiles) -> DownloadFiles:
        addresses = {Address.of(url): sha256 for url, sha256 in sums.items()}
        return kind(layout=self.layout, downloads=self.folder, addresses=addresses)

    def all(self) -> list[Download]:
        steps = [
            *map(self.of_corpus, self.study.corpora),
            *map(self.of_test, self.study.tests),
            *map(self.of_reference, self.study.references),
        ]
        return list({step.key: step for step in steps if step}.values())
