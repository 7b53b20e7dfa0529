"""The tests that models are scored on."""

from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, TypeAdapter, ValidationError, model_validator

from finvec.config.known import KNOWN_TESTS
from finvec.config.schema.base import Remote, Strings, require_known

TASKS: dict[str, dict[str, Any]] = {
    "pairs": {},
    "similarity": {},
    "analogy": {},
    "intrusion": {},
    "classification": {"folds": 5, "seed": 1},
}
"""The kinds of test, each with the defaults of its own settings. Each is a module of evaluation/tasks/."""


class TestEntry(Remote):
    """A test that every model is scored on."""

    task: Annotated[str, StringConstraints(to_lower=True)] | None = Field(
        default=None, description=f"What the file holds, if its columns do not show it: {', '.join(TASKS)}."
    )
    columns: Strings | None = None
    """The columns to use, by name or by number from 1, if the file can be read in several ways."""
    top: int | None = Field(default=None, ge=1)
    """N: the neighbours that count. Unless set, 5 in a section named synonym, 1 for analogies, otherwise 10."""
    settings: dict[str, Any] = Field(default={})
    """The task's own. A classification has `seed` (1) and, where there is no training part, `folds` (5)."""

    @model_validator(mode="after")
    def _has_source(self) -> Self:
        return self.require_source(KNOWN_TESTS)

    @model_validator(mode="after")
    def _fits_its_task(self) -> Self:
        """Each setting gets the type of its default."""
        task = self.task or (KNOWN_TESTS[self.name].task if self.name in KNOWN_TESTS else None)
        require_known("task", [task] if task else [], set(TASKS))
        defaults = TASKS[task] if task else {}
        if self.settings and not defaults:
            raise ValueError(f"settings: the task {task} has none." if task else "`settings` needs a `task`.")
        require_known("settings", list(self.settings), set(defaults))
        for key, value in self.settings.items():
            try:
                self.settings[key] = TypeAdapter(type(defaults[key])).validate_python(value)
            except ValidationError:
                raise ValueError(f"settings.{key}: found {value!r}. Expected a value like {defaults[key]!r}.") from None
        return self
