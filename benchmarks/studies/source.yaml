# configs/source.yaml on the kinds of text that are at hand.
corpora:
  - {name: books, path: [books], max_words: 1500000}
  - {name: modern, path: [parliament, party-programmes, treebanks, wikipedia-passages], max_words: 1500000}
  - {name: statutes, path: [statutes], max_words: 1500000}
models:
  - {name: w2v, method: word2vec, dim: 75, window: 6, negative: 6, min_count: 2, seed: [1, 2]}
tests: [thesis, wiktionary, multisimlex]
