# Does a longer vector help? With three seeds, a verdict is about the setting and not about one run.
models:
  - {name: w2v, method: word2vec, dim: [25, 75, 300], window: 6, negative: 6, min_count: 2, seed: [1, 2, 3]}
tests: [thesis, wiktionary, multisimlex]
references: []
