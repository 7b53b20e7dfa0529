# In: the articles of one dated corpus, or of two corpora.
# Out: the words that rose, fell or changed. The store keeps the test, so following one more word does not redo it.

comparing = Jobs(adapter, layout.drift("{drift}"))


rule compare_uses:
    """Train one model on all the text, compare its periods, and follow the chosen words."""
    input:
        first=comparing.get("first"),
        second=comparing.get("second"),
        overrides=comparing.user_files,
    output:
        findings=update("results/work/drift/{drift}/findings.json"),
    log:
        "results/logs/drift/{drift}.log",
    benchmark:
        "results/benchmarks/drift/{drift}.tsv"
    wildcard_constraints:
        drift=comparing.constraint(),
    threads: comparing.threads(most=4)
    resources:
        **comparing.needs(mb=2000, mb_per_gb=16000, minutes_per_gb=60),
    params:
        script=script("compare_uses.py"),
        options=comparing.get("options"),
        language=comparing.get("language"),
        drift=comparing.get("drift"),
        fingerprint=comparing.fingerprint,
    shell:
        "{params.script:q}"
        " --first {input.first:q} --second {input.second:q} --overrides {input.overrides:q}"
        " --options {params.options:q} --language {params.language:q} --drift {params.drift:q}"
        " --out {output.findings:q} --threads {threads} --log {log:q}"
