# What each step of the recipe `best` adds. The steps share one training.
corpora:
  - {name: fiwiki, wikipedia: latest}
  - {name: best, wikipedia: latest, recipe: best}
models:
  - {name: w2v-d75, corpus: fiwiki, recipe: thesis}
  - {name: trained, corpus: best, recipe: best, add_context: false, spelling: 0, rarity: 0, hubness: 0}
  - {name: context, corpus: best, recipe: best, spelling: 0, rarity: 0, hubness: 0}
  - {name: spelling, corpus: best, recipe: best, rarity: 0, hubness: 0}
  - {name: rarity, corpus: best, recipe: best, hubness: 0}
  - {name: best, corpus: best, recipe: best}
tests: [thesis, wiktionary, multisimlex, finsemevl-analogy]
baseline: w2v-d75
frequent_words: 40000
