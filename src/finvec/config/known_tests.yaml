# Tests that a name is enough for. They are fetched from a pinned commit and checked by sha256, never shipped.
thesis:
  credit: "Tapaninaho (2024), the thesis's own pairs; no licence stated"
  folder: https://raw.githubusercontent.com/Jtapsa/WordEmbedding/7f03310876268b22003ad204c14217b248db6c79
  files:
    evaluation.txt: "bd78d995dacbfcea6addbab117188237585eb925fa21b80b465bec21238da909"
wiktionary:
  credit: "Wiktionary contributors; Bond & Foster (2013), Linking and Extending an Open Multilingual Wordnet; CC BY-SA 3.0"
  folder: https://raw.githubusercontent.com/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/wikt
  files:
    wn-wikt-fin.tab: "2063505ede4e0efc9787c26ac2002a9c29cfd5580e9fd8709897d8728b286d7d"
multisimlex:
  credit: "Vulić et al. (2020), Multi-SimLex, as arranged by Concepticon; CC BY 4.0"
  folder: https://raw.githubusercontent.com/concepticon/concepticon-data/ab17200ebf9278bf8d7f1b1d6db5ec7e4892ca81/concepticondata/conceptlists
  files:
    Vulic-2020-2244.tsv: "7242422d7dae0dfe49e1079a7ecc0c907ede635c8b2d815feac2a5730556bafd"
finnsim:
  credit: "Venekoski & Vankka (2017), Finnish resources for evaluating language model semantics; GPL-2.0"
  folder: https://raw.githubusercontent.com/venekoski/FinSemEvl/46160d25fed585c69441e02c139321cb83622fd3/FinSemEvl/FinnSim
  files:
    FinnSim_judgment_scores.csv: "b842642675238d3bba669fd231a848b11520a6052be332c866f574110111f73e"
finsemevl-analogy:
  credit: "Venekoski & Vankka (2017), Finnish resources for evaluating language model semantics; GPL-2.0"
  folder: https://raw.githubusercontent.com/venekoski/FinSemEvl/46160d25fed585c69441e02c139321cb83622fd3/FinSemEvl/analogy
  files:
    ANA_antonymic_adjectives.txt: "829552bb1faa674022d3985707a21afc3cacfffeaf8f2dba5863cdd1aaeee647"
    ANA_capital-country.txt: "62966327610914f8bcb56545b6139aa54810be044de11463633737fe736e96a2"
    ANA_cardinal-ordinal_numbers.txt: "270083502fdd2d23993997762de3319bdf174f4ff33615d8d68bb0dae1953857"
    ANA_country-currency.txt: "a587599882073de6222381db8f61cba688aa77fcf4324ad6c8941452cd6a4b73"
    ANA_female-male.txt: "1ad3a56e02ac7c579d630d450d9a3079f260c9d20757c2509b13cae7e9878cf6"
    ANA_hockeyTeam-city.txt: "a71bf736f1d485602b61c8b873e3a1485c28672ef228d6b77440670ab8628da5"
    ANA_orthogonal_directions.txt: "dc699dd305768bc9a00579f60aeeed3acaa251229f4e47357573f22f634b7f7a"
finsemevl-intrusion:
  task: intrusion
  credit: "Venekoski & Vankka (2017), Finnish resources for evaluating language model semantics; GPL-2.0"
  folder: https://raw.githubusercontent.com/venekoski/FinSemEvl/46160d25fed585c69441e02c139321cb83622fd3/FinSemEvl/intrusion
  files:
    INTR_animals.txt: "51223ae2718f58ad1040fa5cfdcf83be7774c005053a4cab8b2574768fcb9b92"
    INTR_chemical_elements.txt: "eccb8de5360793389e5e845991e67a5441c248d2283c7f298b1ceb2caca9f7a6"
    INTR_cities.txt: "078bd7887e11437a6040c7aa22a9fb1e27f1717ba101f1e5df67952c5f050f4a"
    INTR_clothing.txt: "5b6d9874bce161cc5624bf70ebaa8a321e8d87862f3aea81d4af8450676eab59"
    INTR_colors.txt: "6c7af7944c61f2c25e691856448c8bd2b8055ed9cb3b071c0583584275ffa375"
    INTR_countries.txt: "955c3e4251ba58b16a507738c9649e4352e1e2e134e5f5333a6adb080a50de65"
    INTR_fruit.txt: "1861bb9bf6d1b500a586d3220221612a113cb9cc94be16f17cd9a123f0ca87a0"
    INTR_illnesses.txt: "f7643a5f7555960ca24772b3d4621c23aab94bede55a7949bc0a1ea3562f4250"
    INTR_mathematical_symbols.txt: "06e6b1c4b7b51ff58dccd1bc9eb7f067d47ce7db9776ee3dc7540343b699d607"
    INTR_minerals.txt: "9e549c8debb222a509a27a7986dc49889395b5e665d0f71753973dcd39b28660"
    INTR_mythical_creatures.txt: "b76646ef6ed4b445b1236e12013d466cad3dc4d3d29e6b8435c94ddb8e99979c"
    INTR_philosophers.txt: "0f7d48122309ad653a2430e61fcb42125fb9af38fbf2173eeb7f2f6da08876fb"
    INTR_poker_terms.txt: "a774d1f07ed1cac5429ccc50cf8175a97731d457884338e8ae90d37bf60778e8"
    INTR_professions.txt: "b8427d99507b4f9720c7ea11d2aafbab1dac4f1a897c39843418afe04c710c34"
    INTR_religions.txt: "779a7fc14c0fafcacb941d6009507b6983f40f695da3965192ca30ebf7d426bb"
    INTR_sports.txt: "9683e8a0d1f0d7b490bf1233cd341435fd4e8b95269486949ee79f01ed70d63a"
sib-200:
  task: classification
  credit: "Adelani et al. (2024), SIB-200; Apache-2.0, with FLORES's sentences under their own terms"
  folder: https://raw.githubusercontent.com/dadelani/sib-200/593cea88519930f776c1a4a1980b6a35b39dca57/data/annotated/fin_Latn
  files:
    train.tsv: "b6951dbcb32e245299b0b1892a602f7d3f80709c04856f8db6d237ae7c63598f"
    dev.tsv: "551e29c4b47b945d45cd9728d538d63d5534e82e728dcd7807c9804b500cee33"
    test.tsv: "8116581d0e24aa6e17ae7b32cc2b0bb5bd802128111a385fd69f7fcb97e7d825"
ministers:
  task: classification
  credit: "Parliament of Finland, prepared by Antti Ajanki; CC BY 4.0"
  note: "Published by Ajanki (2019) for the 11 commonest labels and 10,000 training texts, and not measured here: 57.7 for weighted word vectors, 62.3 for TF-IDF and 64.2 for FinBERT."
  folder: https://raw.githubusercontent.com/aajanki/eduskunta-vkk/d194943e80e0e4294caccc7c21669263f49032c7/vkk
  files:
    train.csv.bz2: "459dec760bc01424b09fd84d02716b8f76020f5210a88e47970deb68af1c6e28"
    dev.csv.bz2: "5ef07adc5c3f12d21084d62844e8a981ff44506f247fa8c4884a667be6ece2a8"
    test.csv.bz2: "ac3222ff8ff0385e8e22fc6b45142d71258035e12f85caecf4310b47eb88b802"
demo:
  credit: "Model-labelled pairs for the synthetic text of the demo"
  folder: ""
  files: {}
