# In: results/corpora/CORPUS/, and reference vectors.
# Out: results/models/CORPUS/MODEL/. What was trained stays in results/training/ under a name made of its settings,
# so renaming a model or changing its post-processing trains nothing; the two folders share their large files.


rule models:
    """Stop at the models."""
    input:
        [plan.model_file(run.corpus, run.model) for run in plan.runs],


rule train_model:
    """Train with one set of settings on one corpus."""
    input:
        tokens="results/corpora/{corpus}/tokens.txt",
        counts="results/corpora/{corpus}/counts.npy",
        settings="results/settings/train/{corpus}/{key}.json",
    output:
        "results/training/{corpus}/{key}/done",
    log:
        "results/logs/train/{corpus}/{key}.log",
    benchmark:
        "results/benchmarks/train/{corpus}/{key}.tsv"
    threads: workflow.cores
    resources:
        **plan.training_needs(),
    shell:
        "{PYTHON:q} {SCRIPTS:q}/train.py {input.settings:q} {input.tokens:q} {output:q} --threads {threads} "
        "--log {log:q}"


rule finish_model:
    """Post-process trained vectors into a model folder that needs nothing beside it."""
    input:
        trained=lambda wildcards: plan.trained[wildcards.corpus, wildcards.model],
        tokens="results/corpora/{corpus}/tokens.txt",
        settings="results/settings/finish/{corpus}/{model}.json",
    output:
        "results/models/{corpus}/{model}/model.json",
    log:
        "results/logs/finish/{corpus}/{model}.log",
    benchmark:
        "results/benchmarks/finish/{corpus}/{model}.tsv"
    wildcard_constraints:
        corpus="(?!references/)[^/]+",
    priority: 10
    resources:
        **plan.needs(500, mb_per_gb=4000, minutes_per_gb=20),
    shell:
        "{PYTHON:q} {SCRIPTS:q}/finish.py {input.settings:q} {input.tokens:q} {output:q} {input.trained:q} --log {log:q}"


rule import_reference:
    """Turn reference vectors into a model folder. The output says how it went."""
    input:
        download=lambda wildcards: plan.reference_inputs[wildcards.model],
        settings="results/settings/reference/{model}.json",
    output:
        "results/models/references/{model}/status.json",
    log:
        "results/logs/reference/{model}.log",
    benchmark:
        "results/benchmarks/reference/{model}.tsv"
    threads: min(workflow.cores, 4)
    resources:
        **plan.needs(8000, minutes=60),
    shell:
        "{PYTHON:q} {SCRIPTS:q}/import_reference.py {input.settings:q} {output:q} --threads {threads} --log {log:q}"
