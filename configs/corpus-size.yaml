# What does more text give? The samples share one download and one extraction.
corpora:
  - {name: 2M, wikipedia: latest, max_words: 2000000}
  - {name: 6M, wikipedia: latest, max_words: 6000000}
  - {name: fiwiki, wikipedia: latest}
models:
  - {name: w2v, recipe: thesis, engine: fast, seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
