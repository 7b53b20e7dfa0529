# Does a longer vector help? Add `seed: [1, 2, 3]` to count the variation between runs too.
models:
  - {name: w2v, method: word2vec, dim: [25, 75, 300], window: 6, negative: 6, min_count: 2, decay: 2}
tests: [thesis, wiktionary, multisimlex]
references: []
