"""Adopt a results folder of format 1, in which trainings were stored under the names of their corpora."""

import shutil
from pathlib import Path

from finvec.config.schema.training import Training
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.io.filenames import CARD
from finvec.io.files import read_json, write_json, write_record
from finvec.pipeline.steps.models import training_key
from finvec.pipeline.steps.references import INFLECTIONS
from finvec.pipeline.storage.layout import FIGURES, REPORT, TABLES, Layout
from finvec.pipeline.storage.places import Contents, Shown, files_under, unused_path
from finvec.pipeline.storage.usage import read_uses, write_uses
from finvec.progress import log
from finvec.vectors import model_folder

STUDY = "format-1"
"""The study that uses all that was adopted, so that `finvec prune` spares it until the study's folder is deleted."""
TRAIN_VERSION = 1
"""The version of the step Train whose output the trainings of format 1 equal."""
BOOKKEEPING = ["articles", "demo", "ranks", "tests", "examples.json", ".running", ".lock", "settings"]
"""What its stages handed to each other. `settings` goes last: while it is there, the folder is of format 1."""
NOT_WORK = [CARD, "stats.json", "status.json", INFLECTIONS]
"""Files that only describe the others, and may be replaced."""


def is_format_1(layout: Layout) -> bool:
    return (layout.root / "settings" / "scores.json").exists() or any(layout.root.glob("training/*/*/done"))


def _key(layout: Layout, old: Path) -> str:
    card = model_folder.read_card(old)
    assert card.settings and card.corpus_sha256
    settings = Training(**card.settings.model_dump())
    text = [card.corpus_sha256]
    if settings.method == "lsa":
        # Its document boundaries were not recorded. They are those of the corpus, unless that was made again later.
        documents = TokenizedCorpus(layout.corpus(old.parent.name).folder).documents_file
        are_its_own = documents.exists() and documents.stat().st_mtime <= (old / CARD).stat().st_mtime
        text.append(layout.checksums.of(documents) if are_its_own else "unknown")
    return training_key(settings, text, None, TRAIN_VERSION)


def _adopt_training(layout: Layout, old: Path) -> None:
    """Its files are copied, since a named model's may be hard links to them."""
    key = _key(layout, old)
    place = layout.stored("trainings", key)
    write_uses(layout, STUDY, read_uses(layout, STUDY) | {place.folder})
    if not place.folder.exists():
        with place.draft() as draft:
            for path in old.glob("*.*"):
                if path.is_file():
                    shutil.copyfile(path, draft / path.name)
            # A training now knows only its text: the names and token options are added when a model is made of it.
            write_json(draft / CARD, read_json(old / CARD) | {"tokens": None, "sources": []})
            model_folder.load(draft)  # which refuses a damaged one
            place.fill(draft, place.contents_of(draft, key))
    elif layout.checksums.of(old / "vectors.npy") != place.contents().files["vectors.npy"]:
        raise FinvecError("another training has the same text and settings")
    shutil.rmtree(old)


def _record(place: Shown, names: list[str]) -> None:
    """With no checksums in their record, files that a run would replace by others are kept."""
    if names and not place.record.exists():
        files = {name: place.checksums.of(place.folder / name) if name in NOT_WORK else "" for name in names}
        write_record(place.record, Contents(key=STUDY, files=files))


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
    named = {path.parent for path in ours if path.is_relative_to(layout.corpora) or path.is_relative_to(layout.models)}
    for folder in named:
        _record(layout.named(folder), [name for name in files_under(folder) if folder / name in ours])
    write_uses(layout, STUDY, read_uses(layout, STUDY) | named)
    published = [path.relative_to(layout.root) for path in ours]
    _record(layout.of_last_run("tables"), [path.as_posix() for path in published if path.parts[0] == TABLES])
    _record(layout.of_last_run("report"), [path.as_posix() for path in published if path.parts[0] in (FIGURES, REPORT)])

    # No study uses what is left, so `finvec prune` offers to delete it.
    leftovers = layout.store / STUDY
    leftovers.mkdir(parents=True, exist_ok=True)
    for name in ["training", *BOOKKEEPING]:
        if (layout.root / name).exists():
            (layout.root / name).replace(unused_path(leftovers / name))
