# In: the network.
# Out: dumps, test files and reference vectors in the downloads folder, and a note of which files they were.

downloading = Jobs(adapter, layout.download("{download}"))


rule fetch:
    """Download everything, so that the rest needs no network."""
    input:
        downloading.outputs,


rule download:
    """Download a dump, a test, a corpus or reference vectors. A stopped download resumes."""
    output:
        download=update("results/work/downloads/{download}/download.json"),
    log:
        "results/logs/download/{download}.log",
    wildcard_constraints:
        download=downloading.constraint(),
    priority: 50
    localrule: True
    params:
        script=script("download.py"),
        addresses=downloading.get("addresses"),
        wiki=downloading.get("wiki"),
        date=downloading.get("date"),
        is_reference=downloading.get("is_reference"),
        downloads=downloading.get("downloads"),
        fingerprint=downloading.fingerprint,
    shell:
        "{params.script:q} --addresses {params.addresses:q} --wiki {params.wiki:q} --date {params.date:q}"
        " --is-reference {params.is_reference:q} --downloads {params.downloads:q}"
        " --out {output.download:q} --log {log:q}"
