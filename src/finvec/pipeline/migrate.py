"""Adopt the trainings of earlier results folders, so that none is repeated."""

import shutil
from pathlib import Path

from finvec.config.schema.models import Postprocessing
from finvec.config.schema.training import Training
from finvec.config.trainers import trainer_of
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.io.drafts import files_under
from finvec.io.filenames import CARD
from finvec.io.files import digest, read_json, read_record, write_json, write_record
from finvec.pipeline.code_hashes import trainer_version
from finvec.pipeline.store.cache import Store
from finvec.pipeline.store.folders import FolderRecord, RecordedFolder, unused_path
from finvec.pipeline.store.layout import REPORT, Layout
from finvec.pipeline.store.trainings import SHELF, StoredTrainings, text_checksums, training_key
from finvec.pipeline.store.uses import add_uses
from finvec.progress import log
from finvec.vectors.model_folder import read_card

STUDY = "format-1"
"""The study that uses all that was adopted, so that `finvec prune` spares it until the study's folder is deleted."""
TRAINER_VERSION = 1
"""The version of every trainer in format 1."""
BOOKKEEPING = ["articles", "demo", "ranks", "tests", "examples.json", ".running", ".lock", "settings"]
"""What its stages handed to each other. `settings` goes last: while it is there, the folder is of format 1."""
NOT_WORK = [CARD, "stats.json", "status.json", "inflections.tsv"]
"""Files that only describe the others, and may be replaced."""


# Format 1 stored trainings under the names of their corpora.


def is_format_1(layout: Layout) -> bool:
    return (layout.root / "settings" / "scores.json").exists() or any(layout.root.glob("training/*/*/done"))


def _key(layout: Layout, old: Path) -> str:
    card = read_card(old)
    assert card.settings and card.corpus_sha256
    settings = Training(**card.settings.model_dump())
    text = [card.corpus_sha256]
    if trainer_of(settings).reads_documents:
        # Its document boundaries were not recorded. They are those of the corpus, unless that was made again later.
        documents = TokenizedCorpus(layout.corpora / old.parent.name).documents_file
        are_its_own = documents.exists() and documents.stat().st_mtime <= (old / CARD).stat().st_mtime
        text.append(layout.checksums.of(documents) if are_its_own else "unknown")
    return training_key(settings, text, None, TRAINER_VERSION)


def _adopt_training(layout: Layout, old: Path) -> None:
    """Copy a training to the store. A move would not do, since a named model's files may be hard links to it."""
    from finvec.vectors.model import Vectors

    def copy(draft: Path) -> None:
        for path in old.glob("*.*"):
            if path.is_file():
                shutil.copyfile(path, draft / path.name)
        # A training now knows only its text: the names and token options are added when a model is made of it.
        write_json(draft / CARD, read_json(old / CARD) | {"tokens": None, "sources": []})
        Vectors.load(draft)  # which refuses a damaged one

    stored = Store(layout, STUDY).take(SHELF, _key(layout, old), copy)
    if layout.checksums.of(old / "vectors.npy") != stored.contents()["vectors.npy"]:
        raise FinvecError("another training has the same text and settings")
    shutil.rmtree(old)


def _record(folder: RecordedFolder, names: list[str]) -> None:
    """With no checksums in their record, files that a run would replace by others are kept."""
    if names and not folder.record():
        files = {name: folder.checksums.of(folder.path / name) if name in NOT_WORK else "" for name in names}
        write_record(folder.path / folder.record_name, FolderRecord(key=STUDY, files=files, folder=folder.name))


def _written_by_finvec(layout: Layout) -> set[Path]:
    """The files in the receipts of its jobs."""
    receipts = (layout.root / "settings").rglob("*.receipt")
    return {Path(name.replace("\\", "/")) for receipt in receipts for name in read_json(receipt)}


def migrate(layout: Layout) -> None:
    """Every part can be repeated, so a run that is killed here goes on from where it was."""
    log.warning("Adopting the trainings of an earlier finvec in %s.", layout.root)
    for card in sorted(layout.root.glob(f"training/*/*/{CARD}")):
        try:
            _adopt_training(layout, card.parent)
        except FinvecError as error:
            kept = unused_path(layout.kept / card.parent.relative_to(layout.root))
            log.warning("%s is not adopted (%s). It is kept in %s.", card.parent, error, kept)
            kept.parent.mkdir(parents=True, exist_ok=True)
            card.parent.rename(kept)

    ours = _written_by_finvec(layout)
    homes = {path.parent for path in ours if path.is_relative_to(layout.corpora) or path.is_relative_to(layout.models)}
    named = list(map(layout.recorded, homes))
    for folder in named:
        _record(folder, [name for name in files_under(folder.path) if folder.path / name in ours])
    add_uses(layout, STUDY, [folder.name for folder in named])
    published = [path.relative_to(layout.root).as_posix() for path in ours]
    _record(layout.folder_of(layout.tables()), [name for name in published if name.startswith("tables/")])
    _record(layout.folder_of(layout.report()), [name for name in published if name.startswith(("figures/", REPORT))])

    # No study uses what is left, so `finvec prune` offers to delete it.
    leftovers = layout.store / STUDY
    leftovers.mkdir(parents=True, exist_ok=True)
    for name in ["training", *BOOKKEEPING]:
        if (layout.root / name).exists():
            (layout.root / name).replace(unused_path(leftovers / name))


# Format 2 has today's keys, but for a training whose `init` is a model of the same study.


def _format_2_start(record_of_corpus: FolderRecord, corpus: Path, init: Path, parts: StoredTrainings) -> str:
    """How format 2 knew the model in `init`, had it been made from this stored corpus."""
    settings = read_card(init).settings
    assert settings
    finishing = Postprocessing(**{key: getattr(settings, key) for key in Postprocessing.model_fields})
    trained = [digest([parts.parts[key], None], 32) for key in parts.order]
    words = [digest([record_of_corpus.files, None], 32), read_json(TokenizedCorpus(corpus).stats_file)["options"]]
    return digest([trained, words, finishing.model_dump(), 1], 16)


def started_training(
    layout: Layout, settings: Training, corpus: TokenizedCorpus, init: Path, init_training: Path
) -> RecordedFolder | None:
    """The training that starts from the model in `init`, if the store has it under the key of format 2."""
    parts = read_record(init_training, StoredTrainings)
    text, version = text_checksums(corpus, settings, layout), trainer_version(trainer_of(settings).module)
    for folder in layout.store.glob("corpora/[!.]*/"):
        record = layout.recorded(folder).record()
        if record and not record.folder:  # format 2 did not record the folder
            key = training_key(settings, text, _format_2_start(record, folder, init, parts), version)
            if found := Store(layout).find(SHELF, key):
                return found
    return None
