import csv
import random
import runpy

import pytest
from conftest import ROOT, SHARED, make_corpus, make_model, needs_shared

import finvec
from finvec import FinvecError
from finvec.config.schema.reading import Reading
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.extract import extract
from finvec.corpus.lemmas import cache
from finvec.corpus.lemmas.finnish import choice
from finvec.corpus.lemmas.finnish.analyser import analyses_of
from finvec.corpus.lemmas.lemmatize import lemma_of, lemmatize_types
from finvec.corpus.lemmas.overrides import read_overrides
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.corpus.tokens.tokenize import tokenize


def lemmatized(folder, text, overrides=None, language="fi", **options):
    (folder / "a.txt").write_text(text, encoding="utf-8")
    articles = extract([folder / "a.txt"], folder / "articles", Reading())
    options = TokenOptions(**{"lemmas": True} | options)
    return tokenize([articles], folder / "corpus", language, options, overrides=overrides)


def words(corpus):
    return corpus.tokens.read_text(encoding="utf-8").split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "Eilen Putin puhui Vantaalla ja Porissa, ja Nokia vastasi Trumpille, kun Trump kysyi.",
            "eilen putin puhua vantaa ja pori ja nokia vastata trump kun trump kysyä",
            id="names",
        ),
        pytest.param(
            "Ensi vuonna niitä ja näitä on meilläkin kanssani",
            "ensi vuosi se ja tämä olla minä kanssa",
            id="closed classes",
        ),
        pytest.param("miehessä parhaassa autoissa datan", "mies hyvä auto data", id="no full stops"),
        pytest.param(
            "autonsa myy taloissammekin kirjoitettujen lukeneille suurimmassa",
            "auto myydä talo kirjoittaa lukea suuri",
            id="possessives, participles and degrees",
        ),
        pytest.param(
            "joulumaa rakkausjuttu rakkausjutuissa hesinki kreppipaperinauhoja",
            "joulumaa rakkausjuttu rakkausjuttu hesinki kreppipaperinauha",
            id="nothing is cut off",
        ),
        pytest.param(
            "ja ja ja työ musta jako elämä ystävä nopeasti kasvoilla",
            "ja ja ja työ musta jako elämä ystävä nopeasti kasvot",
            id="lemmas stay",
        ),
        pytest.param(
            "käden lapsia vettä hampaat sydämen onnettomia avun juoksi hyppäsi valitsee näkivät korosti verovuonna",
            "käsi lapsi vesi hammas sydän onneton apu juosta hypätä valita nähdä korostaa verovuosi",
            id="stems that change",
        ),
        pytest.param(
            "15-vuotiaan vuotiaille kolmevuotiaana kahdentoista viidelläkymmenellä kahdensadan EU:ssa",
            "vuotias vuotias kolmevuotias kaksitoista viisikymmentä kaksisataa eu ssa",
            id="number words",
        ),
        pytest.param(
            "kaunein kallein kalleimmissa korkeimman raittein haastavimmat käytetyimpiä menestyneimpien",
            "kaunis kallis kallis korkea raitis haastaa käyttää menestyä",
            id="superlatives",
        ),
        pytest.param(
            "kuplinta kuplinnan ekologisuuden persoonallisuuteen implementoinnin laiminlyömistä voimassaolevien",
            "kuplinta kuplinta ekologisuus persoonallisuus implementointi laiminlyöminen voimassaoleva",
            id="derivatives",
        ),
        pytest.param(
            "Kävin Uudessakaupungissa, Uudellamaalla ja Mustallamerellä uudenvuodenaattona",
            "käydä uusikaupunki uusimaa ja mustameri uudenvuodenaatto",
            id="first parts that inflect",
        ),
    ],
)
def test_finnish_lemmas(tmp_path, text, expected):
    assert words(lemmatized(tmp_path, text)) == expected.split()


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("vuoteen vuoden vuosia vuotta vuodelta vuosien", "vuosi"),
        ("vuoteen vuoteessa vuode vuoteelle vuodetta vuoteesta", "vuode"),
    ],
)
def test_the_other_forms_in_the_corpus_decide_between_two_lemmas(tmp_path, text, lemma):
    assert words(lemmatized(tmp_path, f"{text}\n" * 10))[0] == lemma


@pytest.mark.parametrize(
    ("text", "lemma"),
    [("Se on Nokia. Tämä on Nokia.", "nokia"), ("Se on nokia. Tässä on noki ja noen haju, sanoi Matti.", "noki")],
)
def test_capitals_inside_sentences_tell_a_name(tmp_path, text, lemma):
    assert words(lemmatized(tmp_path, text))[2] == lemma


@pytest.mark.parametrize("times", [3, 500])
@pytest.mark.parametrize(
    ("forms", "lemma"),
    [
        ("Gaza Gazan Gazassa Gazaan", "gaza"),
        ("Zelenskyi Zelenskyin Zelenskyille Zelenskyitä", "zelenskyi"),
        ("Trump Trumpin Trumppia Trumpille", "trump"),
        ("Biden Biden Bidenin Bidenia", "biden"),
        ("Bordeaux Bordeaux'n Bordeaux'ssa", "bordeaux"),
        ("Leijonat Leijonien Leijonia Leijonille Leijonissa", "leijona"),
        ("Kärpät Kärppiä Kärppiin Kärpistä", "kärppä"),
        ("podcast podcastin podcastia", "podcast"),
    ],
)
def test_the_forms_of_a_name_or_loan_have_one_lemma(tmp_path, forms, lemma, times):
    text = f"Se on {forms}.\n" * times
    assert set(words(lemmatized(tmp_path, text, colons="keep"))) == {"se", "olla", lemma}


def test_a_common_word_is_not_cut_to_a_lemma_that_is_never_written(tmp_path):
    text = "Se on Erdogan ja Verstappen, sanoi Freeman, ja se on information.\n" * 100
    assert {"erdogan", "verstappen", "freeman", "information"} < set(words(lemmatized(tmp_path, text)))


def test_an_apostrophe_may_stand_for_a_lost_k(tmp_path):
    text = "Vaa'an vaa’alle raa'an rei'issä ruo'on kultavaa'alla"
    expected = "vaaka vaaka raaka reikä ruoko kultavaaka"
    assert words(lemmatized(tmp_path, text, colons="keep")) == expected.split()


def test_words_kept_whole(tmp_path):
    text = "Nyt linja-autoissa EU:n USA:ssakin Keski-Suomessa EU-maiden 1990-luvulla 12:30 mp3"
    text += " Uudessa-Seelannissa Ison-Britannian Papua-Uuteen-Guineaan 15-vuotiaan add-on"
    whole = {"hyphens": "keep", "colons": "keep", "digits": "keep"}
    expected = "nyt linja-auto EU USA Keski-Suomi EU-maa 1990-luku 12:30 mp3"
    expected += " Uusi-Seelanti Iso-Britannia Papua-Uusi-Guinea 15-vuotias add-on"
    assert words(lemmatized(tmp_path, text, **whole)) == expected.lower().split()
    assert words(lemmatized(tmp_path, text, case="keep", **whole)) == expected.split()


def test_other_languages_have_simplemmas_lemmas(tmp_path):
    assert words(lemmatized(tmp_path, "The mice went home", language="en")) == ["the", "mouse", "go", "home"]


def test_the_corpus_lists_its_changes(tmp_path):
    corpus = lemmatized(tmp_path, "Koira näki kissoja.\nKissoja on.")
    with corpus.changes_file.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["word", "lemma", "count"],
            ["kissoja", "kissa", "2"],
            ["näki", "nähdä", "1"],
            ["on", "olla", "1"],
        ]


def test_a_corpus_with_its_own_lemmas_gives_each_form_its_commonest(tmp_path):
    pairs = [("Tuli", "tulla"), ("tuli", "tuli"), ("tuli", "tulla"), (".", "."), ("koulutiellä", "koulu#tie")]
    rows = [f"{at}\t{form}\t{lemma}" + "\t_" * 7 for at, (form, lemma) in enumerate(pairs, 1)]
    (tmp_path / "a.conllu").write_text("\n".join(rows) + "\n\n", encoding="utf-8")
    corpus = TokenizedCorpus(make_corpus(tmp_path, [tmp_path / "a.conllu"], lemmas="corpus"))
    assert corpus.forms() == {"tuli": "tulla", "koulutiellä": "koulutie"}


def test_overrides_have_the_last_word(tmp_path):
    corpus = lemmatized(tmp_path, "Meidän koirat", {"Meidän": "Me", "koirat": "koirat", "hauvat": "koira"})
    assert words(corpus) == ["me", "koirat"]
    assert corpus.forms() == {"meidän": "me", "hauvat": "koira"}
    assert words(lemmatized(tmp_path, "Meidän meidän", {"meidän": "me"}, case="keep")) == ["me", "me"]


def test_one_row_moves_all_the_forms_of_a_lemma(tmp_path):
    (tmp_path / "mine.csv").write_text("word,lemma\n[Koira],hauva\nkoirat,lauma\n", encoding="utf-8")
    overrides = read_overrides(tmp_path / "mine.csv", TokenOptions(lemmas=True))
    corpus = lemmatized(tmp_path, "koiran koirille koirat kissan", overrides)
    assert words(corpus) == ["hauva", "hauva", "lauma", "kissa"]
    assert corpus.forms()["koira"] == "hauva"


def test_a_row_that_changes_nothing_is_pointed_out(tmp_path, caplog):
    corpus = lemmatized(tmp_path, "koiran kissan", {"koira": "hauva", "[kissan]": "kisu"})
    assert words(corpus) == ["koira", "kissa"]
    assert "write [koira]" in caplog.text
    assert "has the lemma [kissan]" in caplog.text


@pytest.mark.parametrize(
    ("overrides", "options", "message"),
    [
        ({"linja-auton": "bussi"}, {}, "reads it as 'linja auton'"),
        ({"nyc": "new york"}, {}, "must be one word"),
        ({"[a b]": "c"}, {}, "reads it as 'a b'"),
        ({"[on]": "[olla]"}, {}, "must be one word"),
        ({"nyc": ""}, {}, "must be one word"),
        ({"nyc": "=a"}, {}, "must be one word"),
        ({"Anna": "anna", "anna": "antaa"}, {}, "two lemmas"),
        ({"on": "olla"}, {"lemmas": False}, "lemmas: true"),
    ],
)
def test_overrides_that_cannot_apply_are_refused(tmp_path, overrides, options, message):
    with pytest.raises(FinvecError, match=message):
        lemmatized(tmp_path, "Anna on", overrides, **options)


def test_any_string_gets_a_lemma_whatever_the_batches(monkeypatch):
    rng = random.Random(0)
    pieces = [
        "talo",
        "Pori",
        "ssa",
        "n",
        "kin",
        "i",
        "ä",
        "-",
        ":",
        "_",
        "İ",
        "+",
        "'",
        "uuden",
        "linja-auto",
        "7",
        "x" * 30,
    ]
    counts = {"".join(rng.choices(pieces, k=rng.randint(1, 6))): rng.randint(1, 9) for _ in range(600)}
    lemmas = lemmatize_types(counts, "fi")
    assert list(lemmas) == list(counts)
    assert all(lemma.lower()[0] == word.lower()[0] for word, lemma in lemmas.items())
    assert all(lemma_of(word, "fi") for word in counts)
    monkeypatch.setattr(choice, "BATCH", 70)
    assert lemmatize_types(counts, "fi", workers=2) == lemmas


@pytest.mark.parametrize("piece", ["maa", "uuden-", "oman", "a-", "isoa"])
def test_a_word_of_many_parts_has_few_analyses(piece):
    assert len(analyses_of((piece * 40)[:74] + "talon", name_chance=0.5)) < 100


def test_a_model_treats_an_unseen_word_by_the_rules_that_it_was_made_with(tmp_path):
    (tmp_path / "a.txt").write_text("Nyt joulu on Porissa ja pora autossa.\n" * 50, encoding="utf-8")
    corpus = make_corpus(tmp_path, [tmp_path / "a.txt"], lemmas=True)
    new = finvec.load(make_model(corpus, tmp_path / "m", method="word2vec", engine="gensim", dim=8, epochs=1))
    assert [new.lookup(word).word for word in ("autoonsa", "Porin", "joulumaa")] == ["auto", "pori", "joulumaa"]
    old = finvec.load(ROOT / "tests/models/format-1")
    assert old.lookup("joulumaa").word == "joulu"


def test_the_cache_is_made_once_and_again_when_it_is_damaged_or_outdated(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / name)
    source = tmp_path / "rules"

    def stored(value):
        return cache.cached_table("test", [source], lambda: {"key": value, "other": ""}).prefixes("keyboard")[0][1]

    source.write_text("first")
    assert (stored("1"), stored("2")) == ("1", "1")
    (file,) = (tmp_path / "finvec").iterdir()
    file.write_bytes(file.read_bytes()[:100])
    assert stored("3") == "3"
    source.write_text("second")
    assert stored("4") == "4"
    monkeypatch.setattr(cache, "user_cache_path", lambda name: source / name)  # where nothing can be written
    assert (stored("5"), stored("6")) == ("5", "6")


@needs_shared
def test_accuracy_on_the_treebanks_development_part(capsys):
    runpy.run_path(str(ROOT / "benchmarks/lemmas.py"))["main"](SHARED / "data/ud/fi_tdt-ud-dev.conllu")
    _, _, all_words, _, names = capsys.readouterr().out.splitlines()[1].replace("%", "").split()
    assert float(all_words) > 95.5
    assert float(names) > 92
