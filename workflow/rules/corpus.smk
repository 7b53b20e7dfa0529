# In: a dump, or the user's files.
# Out: results/corpora/CORPUS/, the text to train on.

generating = Jobs(adapter, layout.demo())
extracting = Jobs(adapter, layout.articles("{source}"))
tokenizing = Jobs(adapter, layout.corpus("{corpus}"))


rule corpora:
    """Stop at the training text."""
    input:
        tokenizing.outputs,


rule generate_demo:
    """Write the synthetic wiki of the demo."""
    output:
        wiki=update("results/work/demo/wiki.xml.bz2"),
    log:
        "results/logs/demo.log",
    benchmark:
        "results/benchmarks/demo.tsv"
    resources:
        **generating.needs(mb=300),
    params:
        script=script("generate_demo.py"),
        seed=generating.get("seed"),
        fingerprint=generating.fingerprint,
    shell:
        "{params.script:q} --seed {params.seed:q} --out {output.wiki:q} --log {log:q}"


rule extract_articles:
    """Read a source into documents, with case and punctuation intact."""
    input:
        files=extracting.user_files,
        download=extracting.get("download"),
    output:
        articles=update("results/work/articles/{source}/articles.jsonl"),
    log:
        "results/logs/extract/{source}.log",
    benchmark:
        "results/benchmarks/extract/{source}.tsv"
    wildcard_constraints:
        source=extracting.constraint(),
    threads: extracting.threads_if_large(most=8)
    resources:
        **extracting.needs(mb=1000, minutes_per_gb=15),
    params:
        script=script("extract_articles.py"),
        path=extracting.get("path"),
        without=extracting.get("without"),
        downloads=extracting.get("downloads"),
        reading=extracting.get("reading"),
        language=extracting.get("language"),
        fingerprint=extracting.fingerprint,
    shell:
        "{params.script:q} --path {params.path:q} --without {params.without:q}"
        " --download {input.download:q} --downloads {params.downloads:q}"
        " --reading {params.reading:q} --language {params.language:q}"
        " --out {output.articles:q} --threads {threads} --log {log:q}"


rule tokenize_corpus:
    """Make training text by a corpus's token options."""
    input:
        articles=tokenizing.get("articles"),
        overrides=tokenizing.user_files,
    output:
        tokens=update("results/corpora/{corpus}/tokens.txt"),
        stats=update("results/corpora/{corpus}/stats.json"),
    log:
        "results/logs/tokenize/{corpus}.log",
    benchmark:
        "results/benchmarks/tokenize/{corpus}.tsv"
    wildcard_constraints:
        corpus=tokenizing.constraint(),
    threads: tokenizing.threads(most=4)
    resources:
        **tokenizing.needs(mb=1200, mb_per_gb=2500, minutes_per_gb=20),
    params:
        script=script("tokenize_corpus.py"),
        options=tokenizing.get("options"),
        language=tokenizing.get("language"),
        fingerprint=tokenizing.fingerprint,
    shell:
        "{params.script:q} --articles {input.articles:q} --overrides {input.overrides:q}"
        " --options {params.options:q} --language {params.language:q}"
        " --out {output.tokens:q} --threads {threads} --log {log:q}"
