# In: models and test files.
# Out: the outcome of every test item for every model.

reading = Jobs(adapter, layout.test("{test}"))
grouping = Jobs(adapter, layout.inflections("{corpus}", "{min_count}"))
ranking = Jobs(adapter, layout.ranks("{corpus}", "{model}"))


rule read_test:
    """Read a test into items, and score any baseline. It comes first, so that a bad file stops the run before any training."""
    input:
        files=reading.user_files,
        download=reading.get("download"),
    output:
        test=update("results/work/tests/{test}/test.json"),
    log:
        "results/logs/test/{test}.log",
    benchmark:
        "results/benchmarks/test/{test}.tsv"
    wildcard_constraints:
        test=reading.constraint(),
    priority: 40
    resources:
        **reading.needs(mb=1000),
    params:
        script=script("read_test.py"),
        path=reading.get("path"),
        without=reading.get("without"),
        downloads=reading.get("downloads"),
        task=reading.get("task"),
        top=reading.get("top"),
        columns=reading.get("columns"),
        task_settings=reading.get("task_settings"),
        select=reading.get("select"),
        fingerprint=reading.fingerprint,
    shell:
        "{params.script:q} --path {params.path:q} --without {params.without:q}"
        " --download {input.download:q} --downloads {params.downloads:q}"
        " --task {params.task:q} --top {params.top:q} --columns {params.columns:q}"
        " --task-settings {params.task_settings:q} --select {params.select:q}"
        " --out {output.test:q} --log {log:q}"


rule group_inflections:
    """Find the lemma of each word of a corpus, for the protocols that score by lemma."""
    input:
        corpus="results/corpora/{corpus}/tokens.txt",
    output:
        inflections=update("results/work/inflections/{corpus}/min-count-{min_count}/inflections.tsv"),
    log:
        "results/logs/inflections/{corpus}/{min_count}.log",
    benchmark:
        "results/benchmarks/inflections/{corpus}/{min_count}.tsv"
    wildcard_constraints:
        corpus=grouping.constraint(),
    threads: grouping.threads_if_large(most=4)
    resources:
        **grouping.needs(mb=2000, mb_per_gb=1500, minutes_per_gb=10),
    params:
        script=script("group_inflections.py"),
        language=grouping.get("language"),
        fingerprint=grouping.fingerprint,
    shell:
        "{params.script:q} --corpus {input.corpus:q} --min-count {wildcards.min_count} --language {params.language:q}"
        " --out {output.inflections:q} --threads {threads} --log {log:q}"


rule rank_targets:
    """Put every item of every test to one model."""
    input:
        model=ranking.get("model"),
        tests=ranking.get("tests"),
        inflections=ranking.get("inflections"),
    output:
        ranks=update("results/work/ranks/{corpus}/{model}/ranks.json"),
    log:
        "results/logs/rank/{corpus}/{model}.log",
    benchmark:
        "results/benchmarks/rank/{corpus}/{model}.tsv"
    wildcard_constraints:
        corpus=ranking.constraint(),
    resources:
        **ranking.needs(mb=2000, mb_per_gb=1100, minutes_per_gb=10),
    params:
        script=script("rank_targets.py"),
        frequent_words=ranking.get("frequent_words"),
        language=ranking.get("language"),
        fingerprint=ranking.fingerprint,
    shell:
        "{params.script:q} --model {input.model:q} --tests {input.tests:q} --inflections {input.inflections:q}"
        " --frequent-words {params.frequent_words:q} --language {params.language:q}"
        " --out {output.ranks:q} --log {log:q}"
