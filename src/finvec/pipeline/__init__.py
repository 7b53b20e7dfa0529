"""The steps of a study, the store that caches their work, and the adapter to Snakemake."""
