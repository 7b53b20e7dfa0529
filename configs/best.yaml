# The best recipe that we know for Finnish synonyms, beside the thesis's. docs/config.md lists the settings of both.
corpora:
  - {name: fiwiki, wikipedia: latest, recipe: thesis}
  - {name: best, wikipedia: latest, recipe: best}

models:
  - {name: w2v-d75, corpus: fiwiki, recipe: thesis}
  - {name: best, corpus: best, recipe: best}

tests: [thesis, wiktionary, multisimlex, finsemevl-analogy]
baseline: w2v-d75
# The protocol `lemma-frequent` gives the baseline the same help: lemmas, and as few candidates.
frequent_words: 40000
