# The best recipe on text that has no Wikipedia passages: the model for search, and a start for a few statutes.
corpora:
  - {name: unseen, path: [books, parliament, party-programmes], recipe: best}
  - {name: statutes, path: [statutes], max_words: 200000, recipe: best}
models:
  - {name: best, corpus: [unseen, statutes], recipe: best}
  - {name: started, corpus: statutes, recipe: best, init: results/models/unseen/best}
  - {name: gentle, corpus: statutes, recipe: best, init: results/models/unseen/best, epochs: 5, learning_rate: 0.02}
tests: [wiktionary, multisimlex]
