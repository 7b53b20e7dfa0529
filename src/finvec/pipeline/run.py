"""What is done before and after the jobs of a run, so that no study is lost and `finvec prune` knows what is used."""

from collections.abc import Collection
from pathlib import Path

from finvec.config.schema.figures import DEFAULT_FONT
from finvec.errors import FinvecError
from finvec.pipeline import migrate
from finvec.pipeline.plan import Plan
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.files import ReadsFiles
from finvec.pipeline.steps.finish import FinishModel
from finvec.pipeline.steps.reference import ImportReference
from finvec.pipeline.steps.report import WriteReport
from finvec.pipeline.steps.tables import WriteTables
from finvec.pipeline.store.studies import claim_name, record_dump_dates
from finvec.pipeline.store.uses import add_uses, write_uses


def _borrowed(plan: Plan) -> set[str]:
    """The models and corpora of other studies that this one reads."""
    paths: list[Path] = []
    for step in plan.steps.values():
        if step.user_paths():
            files = step.files_if_there() if isinstance(step, ReadsFiles) else None
            paths += files.paths if files else [Path(path) for path in step.user_paths()]
    folders = {folder.resolve() for folder in {path if path.is_dir() else path.parent for path in paths}}
    root = plan.layout.root.resolve()
    return {folder.relative_to(root).as_posix() for folder in folders if root in folder.parents}


def _uses(steps: Collection[Step]) -> set[str]:
    """The folders that these steps wrote, and the stored work that they took."""
    records = filter(None, (step.output.record() for step in steps))
    return {step.output.name for step in steps} | {name for record in records for name in record.stored}


def start_run(plan: Plan, steps: Collection[Step], done: Collection[Step]) -> None:
    """List the study's work before it is begun, so that `prune` spares a killed run's too. Jobs add what they store."""
    if plan.study.figures.font != DEFAULT_FONT and any(isinstance(step, WriteReport) for step in steps):
        from finvec.report.figures.fonts import find_font

        find_font(plan.study.figures.font)  # a font that is missing stops the run before any training
    if migrate.is_format_1(plan.layout):
        migrate.migrate(plan.layout)
    claim_name(plan.layout, plan.config)
    add_uses(plan.layout, plan.study.name, {step.output.name for step in steps} | _uses(done) | _borrowed(plan))


def require_up_to_date(steps: Collection[Step]) -> None:
    for step in steps:
        if step.is_done():
            continue
        if not isinstance(step, ReadsFiles) or step.files_if_there():  # a user's rule may mark its output `temp`
            raise FinvecError(f"{step.out} is not up to date: its inputs or code changed during the run. Run it again.")


def end_run(plan: Plan, steps: Collection[Step]) -> None:
    """Once a study's models and any tables are of its present settings, it lets go of the work of earlier ones."""
    layout, name = plan.layout, plan.study.name
    made = {step.out for step in steps}
    models = [step.out for step in plan.steps.values() if isinstance(step, FinishModel | ImportReference)]
    has_new_tables = any(isinstance(step, WriteTables) for step in steps)
    if has_new_tables:
        record_dump_dates(layout, name)
    if has_new_tables or (not layout.tables(name).exists() and made.issuperset(models)):
        done = [step for step in plan.steps.values() if step.out in made or step.is_done()]
        write_uses(layout, name, _uses(done) | _borrowed(plan))
    else:
        add_uses(layout, name, _uses(steps))
