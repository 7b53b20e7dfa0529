# In: models and test files.
# Out: results/ranks/CORPUS/MODEL.json, the outcome of every test item, and the tables that are views of it.


rule read_test:
    """Read a test into items. It comes first, so that a bad file stops the run before any training."""
    input:
        downloads=lambda wildcards: plan.test_inputs[wildcards.test],
        settings="results/settings/test/{test}.json",
    output:
        "results/tests/{test}.json",
    log:
        "results/logs/test/{test}.log",
    priority: 40
    resources:
        **plan.needs(300),
    shell:
        "{PYTHON:q} {SCRIPTS:q}/read_test.py {input.settings:q} {output:q} --log {log:q}"


rule group_inflections:
    """Find the lemma of each word of a corpus, for the protocols that score by lemma."""
    input:
        tokens="results/corpora/{corpus}/tokens.txt",
        settings="results/settings/inflections/{corpus}.json",
    output:
        "results/corpora/{corpus}/inflections.tsv",
    log:
        "results/logs/inflections/{corpus}.log",
    benchmark:
        "results/benchmarks/inflections/{corpus}.tsv"
    threads: min(workflow.cores, 4)
    resources:
        **plan.needs(2000, mb_per_gb=1500, minutes_per_gb=10),
    shell:
        "{PYTHON:q} {SCRIPTS:q}/group_inflections.py {input.settings:q} {input.tokens:q} {output:q} "
        "--threads {threads} --log {log:q}"


rule rank_targets:
    """Put every item of every test to one model."""
    input:
        model=lambda wildcards: plan.model_file(wildcards.corpus, wildcards.model),
        inflections=lambda wildcards: plan.inflections(wildcards.corpus),
        tests=plan.tests(),
        settings="results/settings/rank/{corpus}/{model}.json",
    output:
        "results/ranks/{corpus}/{model}.json",
    log:
        "results/logs/rank/{corpus}/{model}.log",
    benchmark:
        "results/benchmarks/rank/{corpus}/{model}.tsv"
    resources:
        **plan.needs(2000, mb_per_gb=1100, minutes_per_gb=10),
    shell:
        "{PYTHON:q} {SCRIPTS:q}/rank.py {input.settings:q} {output:q} --log {log:q}"


rule scores:
    """Scores, intervals, comparisons and Table 1."""
    input:
        ranks=[f"results/ranks/{run.key}.json" for run in plan.runs],
        tests=plan.tests(),
        corpora=rules.corpora.input,
        models=rules.models.input,
        settings="results/settings/scores.json",
    output:
        "results/tables/scores.csv",
        "results/tables/comparisons.csv",
        "results/tables/curves.csv",
        multiext("results/tables/table1", ".csv", ".md", ".tex"),
    log:
        "results/logs/scores.log",
    benchmark:
        "results/benchmarks/scores.tsv"
    resources:
        **plan.needs(1000, mb_per_gb=8000),
    shell:
        "{PYTHON:q} {SCRIPTS:q}/score.py {input.settings:q} results --log {log:q}"
