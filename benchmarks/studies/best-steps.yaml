# What each step of configs/best.yaml adds. The steps from `tuned` on share one training.
corpora:
  - {name: fiwiki, wikipedia: latest}
  - {name: best, wikipedia: latest, lemmas: true}
models:
  - {name: w2v-d75, corpus: fiwiki, method: word2vec, engine: gensim, dim: 75, window: 6, negative: 6, min_count: 2}
  - {name: lemmas, corpus: best, method: word2vec, dim: 75, window: 6, negative: 6, min_count: 2, decay: 2}
  - &tuned {name: tuned, corpus: best, method: word2vec, dim: 160, window: 3, epochs: 15, learning_rate: 0.05, sample: 1e-4, min_count: 3, decay: 2}
  - &limited {<<: *tuned, name: centred-limited, center: true, candidates: 40000}
  - &hubness {<<: *limited, name: hubness, hubness: 0.5}
  - {<<: *hubness, name: best, join: {method: fasttext, architecture: cbow, dim: 128, window: 3, learning_rate: 0.1, decay: 2}}
tests: [thesis, wiktionary, multisimlex, finnsim, finsemevl-analogy, finsemevl-intrusion]
baseline: w2v-d75
frequent_words: 40000
