# Tapaninaho's thesis (2024), chapter 6. This is what a bare `snakemake` runs.
# Change it from a file of your own, with `--configfile my.yaml`. docs/config.md lists every key.

language: fi

corpora:
  # The date that `latest` first meant is kept in resources/, so a rerun never moves to a newer dump.
  # Text is lower-cased, and all but letters becomes spaces, unless token options say otherwise.
  - name: fiwiki
    wikipedia: latest

# A list is a grid axis. The recipe is skip-gram with a window of 6, 6 negative samples and a min_count of 2.
# All else is each library's default.
models:
  - {name: w2v, recipe: thesis, dim: [75, 300]}
  - {name: ft, recipe: thesis, method: fasttext, engine: fasttext, dim: [75, 300]}

tests:
  - name: thesis

# Several gigabytes each. One that cannot be fetched costs only its own row.
references:
  - name: turku
  - name: facebook

examples:
  neighbours: [juosta]
  # Tables 2 and 3 and the end of section 6.5, with the answers of the thesis's Word2vec D75.
  analogies:
    - {expression: mies + tyttö - poika, thesis: nainen}
    - {expression: suomi + obama - niinistö, thesis: usa}
    - {expression: helsinki + japani - suomi, thesis: tokio}
    - {expression: jalkapallo + selänne - litmanen, thesis: jääkiekko}
    - {expression: sisko + poika - tyttö, thesis: pojanpoika}
    - {expression: italia + audi - ferrari, thesis: unkari}
    - {expression: kuningas + nainen - mies, thesis: kuninkaan}
    - {expression: isä + nainen - mies, thesis: isoisä}
    - {expression: laulaja + dicaprio - shakira, thesis: näyttelijä}
    - {expression: saksa + monarkia - demokratia, thesis: alankomaat}
    - {expression: usa + nokia - apple, thesis: suomi}
    - {expression: laulaja + dicaprio - adele, thesis: kehonrakentaja}
    - {expression: suomi + monarkia - demokratia, thesis: tanskalle}
    - {expression: suomi + apple - nokia, thesis: esityskielen}
    - {expression: neliö + mies - kolmio, thesis: nainen}
  maps:
    # The words of Figure 10 that section 6.4 names, and a few partners for them.
    - name: figure10
      words: [kuusi, mänty, koivu, seitsemän, tuhat, jääkiekko, jalkapallo, bändi, yhtye,
              kuningas, kuningatar, tyttö, poika, tokio, helsinki]
    - name: figure11
      words: [lasku, yhtälö, matematiikka, mäki, rinne, osto, kauppa]
