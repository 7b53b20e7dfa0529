# In: ranks and models.
# Out: results/studies/NAME/, and a copy of its tables, figures and report directly under results/.

asking = Jobs(adapter, layout.examples(study.name))
tabulating = Jobs(adapter, layout.tables(study.name))
reporting = Jobs(adapter, layout.report(study.name))
showing_tables = Jobs(adapter, layout.tables())
showing_report = Jobs(adapter, layout.report())
MODELS = finishing.outputs + importing.outputs


rule scores:
    """Stop at the tables."""
    input:
        "results/tables/table1.csv",


rule ask_examples:
    """Ask the models for the config's neighbours, analogies and word maps."""
    input:
        models=MODELS,
    output:
        examples=update(f"results/work/examples/{study.name}/examples.json"),
    log:
        "results/logs/examples.log",
    benchmark:
        "results/benchmarks/examples.tsv"
    resources:
        **asking.needs(mb=3000),
    params:
        script=script("ask_examples.py"),
        study=asking.get("study"),
        fingerprint=asking.fingerprint,
    shell:
        "{params.script:q} --study {params.study:q} --out {output.examples:q} --log {log:q}"


rule write_tables:
    """Work out the scores, intervals, comparisons and Table 1."""
    input:
        corpora=tokenizing.outputs,
        models=MODELS,
        tests=reading.outputs,
        ranks=ranking.outputs,
        examples=layout.examples(study.name),
        drift=comparing.outputs,
    output:
        table1=update(f"results/studies/{study.name}/tables/table1.csv"),
        scores=update(f"results/studies/{study.name}/tables/scores.csv"),
        config=update(f"results/studies/{study.name}/config.yaml"),
    log:
        "results/logs/tables.log",
    benchmark:
        "results/benchmarks/tables.tsv"
    resources:
        **tabulating.needs(mb=1000, mb_per_gb=8000),
    params:
        script=script("write_tables.py"),
        study=tabulating.get("study"),
        fingerprint=tabulating.fingerprint,
    shell:
        "{params.script:q} --study {params.study:q} --out {output.table1:q} --log {log:q}"


rule write_report:
    """Draw each figure as PNG, SVG and PDF, and write one page that needs nothing beside it."""
    input:
        tables=rules.write_tables.output.table1,
        results=rules.write_tables.input,
    output:
        report=update(f"results/studies/{study.name}/report.html"),
    log:
        "results/logs/report.log",
    benchmark:
        "results/benchmarks/report.tsv"
    threads: reporting.threads(most=4)
    resources:
        **reporting.needs(mb=2000, mb_per_gb=8000),
    params:
        script=script("write_report.py"),
        study=reporting.get("study"),
        fingerprint=reporting.fingerprint,
    shell:
        "{params.script:q} --study {params.study:q} --out {output.report:q} --threads {threads} --log {log:q}"


rule show_tables:
    """Copy the study's tables to results/tables/."""
    input:
        tables=rules.write_tables.output.table1,
    output:
        table1=report(update("results/tables/table1.csv"), caption="../report/table1.rst", category="Tables"),
        scores=update("results/tables/scores.csv"),
    log:
        "results/logs/show-tables.log",
    localrule: True
    threads: 0  # a copy need not wait for a free core
    params:
        script=script("show_tables.py"),
        fingerprint=showing_tables.fingerprint,
    shell:
        "{params.script:q} --tables {input.tables:q} --out {output.table1:q} --log {log:q}"


rule show_report:
    """Copy the study's figures and report to results/."""
    input:
        report=rules.write_report.output.report,
        tables="results/tables/table1.csv",
    output:
        report=update("results/report.html"),
        figures=report(
            directory("results/work/gallery"),
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category="Figures",
        ),
    log:
        "results/logs/show-report.log",
    localrule: True
    params:
        script=script("show_report.py"),
        captions=figure_captions,
        fingerprint=showing_report.fingerprint,
    shell:
        "{params.script:q} --report {input.report:q} --tables {input.tables:q} --out {output.report:q} --log {log:q}"
