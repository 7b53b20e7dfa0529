# configs/source.yaml on the kinds of text that are at hand.
corpora:
  - {name: books, path: [books], max_words: 1500000}
  - {name: modern, path: [parliament, party-programmes, treebanks, wikipedia-passages], max_words: 1500000}
  - {name: statutes, path: [statutes], max_words: 1500000}
models:
  - {name: w2v, recipe: thesis, engine: fast, seed: [1, 2]}
tests: [thesis, wiktionary, multisimlex]
