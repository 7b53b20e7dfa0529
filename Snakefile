# From the Finnish Wikipedia to the thesis's tables and figures. config.yaml says what is run.
# docs/workflow.md draws the graph, and docs/own-rules.md shows how to use these rules in a Snakefile of your own.

from finvec.pipeline.adapter import adapt
from finvec.pipeline.jobs import Jobs, TrainingJobs, figure_captions, script

adapter = adapt(workflow, config)
study = adapter.plan.study
layout = adapter.plan.layout


rule all:
    """Everything, up to results/report.html."""
    input:
        "results/report.html",


# Every rule has the same form:
# - `Jobs` finds a job's inputs and settings in the study's plan, by the rule's first output.
# - `update` keeps Snakemake from deleting an output first. The job replaces it when the new one is whole.
# - `fingerprint` is a hash of the job's settings, code and inputs, so that a change to any of them reruns it.
include: "workflow/rules/download.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/drift.smk"
include: "workflow/rules/report.smk"
