# What does more text give? The samples share one download and one extraction.
corpora:
  - {name: 2M, wikipedia: latest, max_words: 2000000}
  - {name: 6M, wikipedia: latest, max_words: 6000000}
  - {name: fiwiki, wikipedia: latest}
models:
  - {name: w2v, method: word2vec, dim: 75, window: 6, negative: 6, min_count: 2, seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
