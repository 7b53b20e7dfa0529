# The best recipe that we know for Finnish synonyms, beside the thesis's. docs/results.md says what each step adds.
corpora:
  - {name: fiwiki, wikipedia: latest}
  - {name: best, wikipedia: latest, lemmas: true}

models:
  - {name: w2v-d75, corpus: fiwiki, method: word2vec, engine: gensim, dim: 75, window: 6, negative: 6, min_count: 2}
  - name: best
    corpus: best
    # What a lemma's company says of it ...
    method: word2vec
    dim: 160
    window: 3
    epochs: 15
    learning_rate: 0.05
    decay: 2
    sample: 1e-4
    min_count: 3
    # ... beside what its letters say, which also gives unknown words a vector.
    join: {method: fasttext, architecture: cbow, dim: 128, window: 3, learning_rate: 0.1, decay: 2}
    center: true
    candidates: 40000
    hubness: 0.5

tests: [thesis, wiktionary, multisimlex, finsemevl-analogy]
baseline: w2v-d75
# The protocol `lemma-frequent` gives the baseline the same help: lemmas, and as few candidates.
frequent_words: 40000
