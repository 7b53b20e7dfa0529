"""The memory and time that each job asks for."""

from collections.abc import Callable

from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.models import Train
from finvec.pipeline.storage.places import Place
from finvec.pipeline.workflow.jobs import Jobs, Snakemake, output_of
from finvec.training.needs import expected_seconds, machine_mb, memory_mb, runtime_minutes, usable_threads

GIGABYTE = 1e9
SHORT_TRAINING_SECONDS = 3
RuleResources = dict[str, Callable[..., int]]
"""A rule's `resources`."""


class Needs:
    def __init__(self, workflow: Snakemake, jobs: Jobs) -> None:
        self._jobs = jobs
        self._limit_mb = float("inf")
        if workflow.is_main_process:
            if "mem_mb" not in workflow.global_resources:
                workflow.register_resource("mem_mb", machine_mb())  # without a cap, needs would limit nothing
            self._limit_mb = workflow.global_resources["mem_mb"].value

    def _needs(
        self, place: Place, memory: Callable[[Step], float], minutes: Callable[[Step, int], float]
    ) -> RuleResources:
        """A retry asks for more. A job that needs more than the machine has asks for all of it, and runs alone."""

        def mem_mb(wildcards: Snakemake, attempt: int) -> int:
            step = self._jobs.step_of(output_of(place, wildcards))
            return int(min(memory(step) * attempt, self._limit_mb)) if step else 1

        def runtime(wildcards: Snakemake, threads: int, attempt: int) -> int:
            step = self._jobs.step_of(output_of(place, wildcards))
            return int(minutes(step, threads) * attempt) if step else 1

        return {"mem_mb": mem_mb, "runtime": runtime}

    def of(
        self, place: Place, mb: int, mb_per_gb: int = 0, minutes: int = 10, minutes_per_gb: int = 0
    ) -> RuleResources:
        """A base, and a share for each gigabyte of input."""
        return self._needs(
            place,
            lambda step: mb + mb_per_gb * step.input_bytes() / GIGABYTE,
            lambda step, _: minutes + minutes_per_gb * step.input_bytes() / GIGABYTE,
        )

    def training_threads(self, place: Place, cores: int) -> Callable[[Snakemake], int]:
        """All cores, but for a training so short that several side by side end sooner."""

        def threads(wildcards: Snakemake) -> int:
            step = self._jobs.step_of(output_of(place, wildcards))
            assert isinstance(step, Train)
            seconds = expected_seconds(step.tokenize.corpus.stats.words.kept, step.settings, 1)
            return 1 if seconds < SHORT_TRAINING_SECONDS else usable_threads(step.settings, cores)

        return threads

    def of_training(self, place: Place) -> RuleResources:
        def memory(step: Step) -> float:
            assert isinstance(step, Train)
            return memory_mb(step.tokenize.corpus, step.settings)

        def minutes(step: Step, threads: int) -> float:
            assert isinstance(step, Train)
            return runtime_minutes(step.tokenize.corpus, step.settings, threads)

        return self._needs(place, memory, minutes)
