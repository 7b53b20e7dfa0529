"""What the steps that look at a whole study share."""

import json
from functools import cache
from pathlib import Path

from finvec.config.load import YamlConfig, validate
from finvec.config.schema.study import Run, Study
from finvec.io.filenames import CARD
from finvec.pipeline.steps.base import Step
from finvec.pipeline.store.layout import Layout


def model_file(layout: Layout, run: Run) -> Path:
    """The main file of the step that makes a run's model."""
    return layout.model(*run.id) if run.point else layout.reference(run.model)


@cache
def _study_of(config: str) -> Study:
    return validate(json.loads(config), "--study")


class StudyStep(Step):
    """A step whose inputs follow from the study's config."""

    study: YamlConfig
    """The study's config, as JSON."""

    @property
    def checked_study(self) -> Study:
        return _study_of(json.dumps(self.study))

    def model_files(self) -> list[Path]:
        return [model_file(self.layout, run) for run in self.checked_study.runs()]

    def runs_with_vectors(self) -> list[Run]:
        """All but the references that could not be had."""
        return [run for run in self.checked_study.runs() if model_file(self.layout, run).with_name(CARD).exists()]
