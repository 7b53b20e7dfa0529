# In: training text, and reference vectors.
# Out: results/models/CORPUS/MODEL/.

training = TrainingJobs(adapter, layout.training("{corpus}", "{model}"))
finishing = Jobs(adapter, layout.model("{corpus}", "{model}"))
importing = Jobs(adapter, layout.reference("{model}"))


rule models:
    """Stop at the models."""
    input:
        rules.corpora.input,
        finishing.outputs,
        importing.outputs,


rule train_model:
    """Train on one text, unless the store has that training. The output names the stored vectors."""
    input:
        corpus="results/corpora/{corpus}/tokens.txt",
        init_model=training.get("init_model"),
        init_files=training.user_files,
    output:
        training=update("results/work/trainings/{corpus}/{model}/training.json"),
    log:
        "results/logs/train/{corpus}/{model}.log",
    benchmark:
        "results/benchmarks/train/{corpus}/{model}.tsv"
    wildcard_constraints:
        corpus=training.constraint(),
    threads: training.training_threads
    resources:
        **training.training_needs(),
    params:
        script=script("train_model.py"),
        trainings=training.get("trainings"),
        language=training.get("language"),
        init=training.get("init"),
        init_training=training.get("init_training"),
        fingerprint=training.fingerprint,
    shell:
        "{params.script:q} --corpus {input.corpus:q} --trainings {params.trainings:q} --language {params.language:q}"
        " --init {params.init:q} --init-training {params.init_training:q}"
        " --out {output.training:q} --threads {threads} --log {log:q}"


rule finish_model:
    """Post-process a training into a model folder that needs nothing beside it."""
    input:
        training="results/work/trainings/{corpus}/{model}/training.json",
        corpus="results/corpora/{corpus}/tokens.txt",
    output:
        model=update("results/models/{corpus}/{model}/model.json"),
        words=update("results/models/{corpus}/{model}/words.txt"),
    log:
        "results/logs/finish/{corpus}/{model}.log",
    benchmark:
        "results/benchmarks/finish/{corpus}/{model}.tsv"
    wildcard_constraints:
        corpus=finishing.constraint(),
    priority: 10
    resources:
        **finishing.needs(mb=500, mb_per_gb=8000, minutes_per_gb=20),
    params:
        script=script("finish_model.py"),
        options=finishing.get("options"),
        fingerprint=finishing.fingerprint,
    shell:
        "{params.script:q} --training {input.training:q} --corpus {input.corpus:q} --options {params.options:q}"
        " --out {output.model:q} --log {log:q}"


rule import_reference:
    """Turn reference vectors into a model folder, or record why they cannot be had."""
    input:
        files=importing.user_files,
        download=importing.get("download"),
        corpus=importing.get("corpus"),
        tests=importing.get("tests"),
    output:
        status=update("results/models/references/{model}/status.json"),
    log:
        "results/logs/reference/{model}.log",
    benchmark:
        "results/benchmarks/reference/{model}.tsv"
    wildcard_constraints:
        model=importing.constraint(),
    threads: importing.threads(most=4)
    resources:
        **importing.needs(mb=8000, minutes=60),
    params:
        script=script("import_reference.py"),
        path=importing.get("path"),
        downloads=importing.get("downloads"),
        language=importing.get("language"),
        encoding=importing.get("encoding"),
        pretrained=importing.get("pretrained"),
        fingerprint=importing.fingerprint,
    shell:
        "{params.script:q} --path {params.path:q} --download {input.download:q} --downloads {params.downloads:q}"
        " --language {params.language:q} --encoding {params.encoding:q}"
        " --pretrained {params.pretrained:q} --corpus {input.corpus:q} --tests {input.tests:q}"
        " --out {output.status:q} --threads {threads} --log {log:q}"
