# In: the articles of two corpora.
# Out: a test of each word that they share.

comparing = Jobs(adapter, layout.drift("{drift}"))


rule compare_uses:
    """Train one model on two corpora, and test which words they use differently."""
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
        **comparing.needs(mb=2000, mb_per_gb=6000, minutes_per_gb=60),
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
