"""Keep one study from replacing another of the same name.

A study's folder records where its config came from. Editing that config changes the study. Other settings under the
same name, from another file or from --config, are another study: the earlier one is first copied to `NAME-2`.
"""

import contextlib
import shutil
from pathlib import Path

import yaml
from pydantic import BaseModel

from finvec.config.load import LoadedConfig, YamlConfig, parse_value, read_config
from finvec.config.sharing import shareable, shared_text
from finvec.errors import FinvecError
from finvec.io.drafts import atomic, files_under
from finvec.io.files import read_record, write_record, write_text
from finvec.pipeline.store.folders import unused_path
from finvec.pipeline.store.layout import CONFIG, Layout
from finvec.pipeline.store.uses import read_uses
from finvec.progress import log

CLAIM = ".study.json"


class Claim(BaseModel):
    """Which config a study's folder belongs to."""

    source: list[str]
    """The config's files, and anything that --config set."""
    settings: YamlConfig
    """The config as it was last run."""


def _read_claim(folder: Path) -> Claim | None:
    """A folder with no claim is known only by the config that it wrote."""
    with contextlib.suppress(FinvecError):
        return read_record(folder / CLAIM, Claim)
    with contextlib.suppress(FinvecError):
        return Claim(source=[], settings=read_config(folder / CONFIG))
    return None


def _is_same_study(first: YamlConfig, second: YamlConfig) -> bool:
    """Whether two configs have the same settings, where `latest` stands for any dump."""
    corpora = [[dict(corpus) for corpus in config.get("corpora", [])] for config in (first, second)]
    for one, other in zip(*corpora):
        if "latest" in (one.get("wikipedia"), other.get("wikipedia")):
            one["wikipedia"] = other["wikipedia"] = bool(one.get("wikipedia") and other.get("wikipedia"))
    texts = [yaml.safe_dump(config | {"name": "", "corpora": own}) for config, own in zip((first, second), corpora)]
    return parse_value(texts[0]) == parse_value(texts[1])


def _has_copy(layout: Layout, name: str, claim: Claim) -> bool:
    """Whether a study has been copied before, as when two configs take turns."""
    for folder in layout.studies.glob(f"{name}-*/"):
        other, has_its_work = _read_claim(folder), read_uses(layout, name) <= read_uses(layout, folder.name)
        if other and has_its_work and _is_same_study(other.settings, claim.settings):
            return True
    return False


def _copy_study(folder: Path, claim: Claim | None) -> Path:
    """Copy a study to a name of its own, under which its config runs it again."""
    copy = unused_path(folder)
    with atomic(copy) as draft:
        shutil.copytree(folder, draft)
        if claim:
            settings = claim.settings | {"name": copy.name}
            write_text(draft / CONFIG, shared_text(settings))
            write_record(draft / CLAIM, Claim(source=[], settings=settings))
    return copy


def claim_name(layout: Layout, config: LoadedConfig) -> None:
    """Make the folder of the study's name its own, and keep any other study that is there."""
    name = config.study.name
    folder, ours = layout.studies / name, Claim(source=config.source, settings=shareable(config.merged))
    earlier = _read_claim(folder)
    is_same = earlier and _is_same_study(earlier.settings, ours.settings)
    if earlier and is_same and earlier.source:
        return
    is_safe = earlier and (is_same or earlier.source == ours.source or _has_copy(layout, name, earlier))
    if not is_safe and files_under(folder):
        copy = _copy_study(folder, earlier)
        log.warning("%s had other settings, and is kept as %s. Give each study a `name` of its own.", folder, copy)
    write_record(folder / CLAIM, ours)


def record_dump_dates(layout: Layout, study: str) -> None:
    """Take the claim's settings from the config that the study has just written, where `latest` has become a date."""
    folder = layout.studies / study
    claim, written = _read_claim(folder), read_config(folder / CONFIG)
    if claim and claim.settings != written:
        write_record(folder / CLAIM, Claim(source=claim.source, settings=written))
