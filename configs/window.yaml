# Does a wider context help?
models:
  - {name: w2v, method: word2vec, dim: 75, window: [2, 6, 10], negative: 6, min_count: 2, seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
references: []
