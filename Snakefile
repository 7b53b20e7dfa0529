# From the Finnish Wikipedia to the thesis's tables and figures. config.yaml says what is run.

import sys
from pathlib import Path

from finvec.pipeline.workflow.jobs import named_outputs
from finvec.pipeline.workflow.needs import Needs
from finvec.pipeline.workflow.planned import find_jobs
from finvec.pipeline.workflow.terminal import Terminal

jobs = find_jobs(workflow, checkpoints)
layout = jobs.layout
needs = Needs(workflow, jobs)
if workflow.is_main_process:
    terminal = Terminal(workflow, jobs)

PYTHON = sys.executable
SCRIPT = Path(workflow.basedir, "scripts", "run_step.py")
RUN_STEP = "{PYTHON:q} {SCRIPT:q} {output[0]:q} {threads} {log:q}"


wildcard_constraints:
    corpus="[^/]+",
    model="[^/]+",
    key="[^/]+",


include: "workflow/rules/download.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/drift.smk"
include: "workflow/rules/report.smk"


rule all:
    """Everything, up to results/report.html."""
    default_target: True
    input:
        rules.scores.input,
        LAST_REPORT.output,


onstart:
    jobs.start()
    terminal.announce()


onsuccess:
    jobs.finish()
    terminal.conclude()
