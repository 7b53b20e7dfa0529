import io
import itertools
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from conftest import HOSTILE, random_vectors, write_vectors
from conftest import finvec as run_finvec
from scipy.stats import false_discovery_control, ortho_group
from usage.synthetic import TAKERS, TOPICS, documents, load_study, planted, run_study

import finvec
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.pipeline.here import plan_here, run_here
from finvec.usage.drift.shuffles import Contexts, ShuffleTally, p_values


def write_sides(folder, old, new):
    paths = folder / "old.txt", folder / "new.txt"
    for path, texts in zip(paths, (old, new)):
        path.write_text("\n\n".join(texts), encoding="utf-8")
    return paths


def drift(folder, old, new, **settings):
    return finvec.drift(*write_sides(folder, old, new), cache=False, **settings).set_index("word")


def two_corpora(folder, **options):
    corpora = [{"name": name, "path": str(folder / f"{name}.txt"), **options} for name in ("old", "new")]
    return {"corpora": corpora, "drift": [{"name": "d", "between": ["old", "new"]}]}


# The test itself


def test_words_that_took_over_other_uses_are_found_and_lie_farthest(tmp_path):
    old, new = documents(200, 1), planted(documents(200, 2))
    table = drift(tmp_path, old, new)
    assert set(table.index[: len(TAKERS)]) == set(TAKERS.values())
    assert table["changed"][: len(TAKERS)].all()
    # The words of the givers' topics have changed too, since they have new company. Of 60 others, chance gives a few.
    assert table["changed"][table.index.isin(TOPICS[10:].ravel())].sum() <= 3
    tested = table[table["tested"]]
    assert np.allclose(tested["p_adjusted"], false_discovery_control(tested["p"]))
    assert set(table.index[table["trend"] == "fell"]) == set(TAKERS)

    word = table.iloc[0]
    giver = next(giver for giver, taker in TAKERS.items() if taker == word.name)
    own_topic, other_topic = (set(TOPICS[(name == TOPICS).any(axis=1)][0]) for name in (word.name, giver))
    assert [word.count_first, word.count_second] == [" ".join(side).count(word.name) for side in (old, new)]
    assert set(word.neighbours_first.split()) <= own_topic
    for example in word.examples_second.split(" | "):
        assert word.name in example and example in "\n".join(new)
    assert other_topic & set(word.examples_second.split())


@pytest.mark.parametrize(("count", "lines"), [(200, 12), (50, 12), (12, 200)], ids=["equal", "small", "long documents"])
def test_two_samples_of_one_source_have_no_changed_word(tmp_path, count, lines):
    table = drift(tmp_path, documents(200, 3), documents(count, 4, lines), documents="blocks")
    assert len(table) > 100 and not table["changed"].any() and (table["trend"] == "").all()
    assert (table["p"] < 0.05).mean() < 0.12
    assert -0.5 < table["distance"].mean() / table["chance"].mean() < 0.25


@pytest.mark.parametrize("unit", ["blocks", "lines"])
def test_a_burst_in_one_document_is_no_change(tmp_path, unit):
    word = TOPICS[0, 0]
    burst = "\n".join(f"{a} {b} {word} {b} {a}" for a, b in itertools.product(TOPICS[9], repeat=2))
    table = drift(tmp_path, documents(100, 5), [*documents(100, 6), burst], documents=unit)
    assert table.loc[word, "count_second"] > 2 * table.loc[word, "count_first"]
    assert not table.loc[word, "changed"] and table.loc[word, "trend"] == ""


def separation(means, weights, first):
    """The statistic, written out pair by pair."""
    deviations = means - np.average(means, axis=0, weights=weights)
    sides = np.isin(range(len(means)), first)
    shares = [w / weights[sides].sum() if side else -w / weights[~sides].sum() for w, side in zip(weights, sides)]
    pairs = itertools.permutations(range(len(means)), 2)
    terms = np.array([shares[i] * shares[j] * deviations[i] @ deviations[j] for i, j in pairs])
    return terms.sum() / np.sqrt((terms**2).sum())


def test_p_value_is_the_share_of_all_splits_that_are_as_extreme():
    rng = np.random.default_rng(0)
    in_first = np.arange(11) < 5
    means, weights = rng.standard_normal((11, 6)) + 3 * in_first[:, None], rng.uniform(1, 3, 11)
    statistics = [separation(means, weights, first) for first in itertools.combinations(range(11), 5)]
    exact = np.mean(np.array(statistics) >= statistics[0])
    (p,) = p_values({0: ShuffleTally()}, lambda _: Contexts(means, weights, in_first))
    assert exact < 0.01 and 0.4 * exact < p < 2.5 * exact


def test_a_side_that_is_only_smaller_and_noisier_is_rejected_at_the_stated_rate_and_a_lone_change_survives():
    in_first = np.arange(50) < 12

    def contexts_of(word):
        means = np.random.default_rng(word).standard_normal((50, 30)) * np.where(in_first, 2, 1)[:, None]
        return Contexts(means + 2 * in_first[:, None] if word == 0 else means, np.ones(50), in_first)

    p = p_values({word: ShuffleTally() for word in range(600)}, contexts_of)
    assert 0.02 < (p[1:] <= 0.05).mean() < 0.09
    assert np.flatnonzero(false_discovery_control(p) <= 0.01).tolist() == [0]


# What users bring


@pytest.mark.parametrize(
    "options", [{"lemmas": True}, {"phrases": True, "lines": "sentence"}, {"case": "sentence", "deduplicate": True}]
)
def test_examples_are_the_sentences_as_they_were_written(tmp_path, options):
    lead = "Linja-auto New York 12. New York!"
    pairs = TOPICS.reshape(-1, 2)
    short = [f"Se {before} koira, {after}?" for before, after in pairs]
    long = [f"{'ja ' * 13}{before} koira {after}." for before, after in pairs]
    old = [f"{lead}\n\n123\n\n{text}\n{lead} {last} Loppu." for text, last in zip(documents(30, 1), short)]
    new = [f"{text}\n{lead} Siis ja {last} Loppu." for text, last in zip(documents(30, 2), long)]
    row = drift(tmp_path, old, new, words="Koiran" if "lemmas" in options else "Koira", **options).loc["koira"]
    assert len(set(row.examples_first.split(" | ")) & set(short)) == 2
    assert len(set(row.examples_second.split(" | ")) & {f"… {sentence}" for sentence in long}) == 2


def test_a_corpus_with_its_own_lemmas_is_quoted_in_its_words(tmp_path):
    for seed, name in enumerate(("old", "new")):
        texts = []
        for text in documents(60, seed):
            lines = ["".join(f"{word}ssa\t{word}\n" for word in line.split()) for line in text.splitlines()]
            texts.append("<text>\n" + "".join(f"<sentence>\n{line}</sentence>\n" for line in lines) + "</text>\n")
        (tmp_path / f"{name}.vrt").write_text("<!-- #vrt positional-attributes: word lemma -->\n" + "".join(texts))
    table = finvec.drift([tmp_path / "old.vrt"], str(tmp_path / "new.*"), lemmas="corpus", cache=False)
    assert len(table) > 50 and set(table["word"]) <= set(TOPICS.ravel())
    assert all(f"{row.word}ssa" in row.examples_second for row in table.itertuples())


def test_followed_words_get_a_row_and_no_verdict_if_they_are_rare_or_absent(tmp_path):
    old = [f"{text}\nharva {TOPICS.flat[at]}" if at % 4 == 0 else text for at, text in enumerate(documents(60, 1))]
    new = [f"{text}\nharva {TOPICS.flat[at + 60]}" if at % 5 == 0 else text for at, text in enumerate(documents(60, 2))]
    new[0] += f"\nUusi {TOPICS[0, 1]}."
    table = drift(tmp_path, old, new, words=["harva", "UUSI", "puuttuu", "uusi"])
    followed = table[table["followed"]]
    assert followed[["count_first", "count_second", "tested", "changed"]].to_numpy().tolist() == [
        [15, 12, True, False],
        [0, 1, False, False],
        [0, 0, False, False],
    ]
    assert followed.loc[["uusi", "puuttuu"], ["distance", "p_adjusted"]].isna().all(axis=None)
    assert followed.loc["uusi", "examples_second"] == f"Uusi {TOPICS[0, 1]}."


def test_two_books_a_side_cannot_be_tested(tmp_path):
    books = documents(2, 1, 300), planted(documents(2, 2, 300))
    with pytest.raises(finvec.FinvecError, match=r"No word could be tested.*old has 2.*documents: lines"):
        drift(tmp_path, *books, documents="blocks")
    study = run_study(tmp_path, **two_corpora(tmp_path, documents="blocks"))
    assert not pd.read_csv(study / "tables/drift-d.csv")["tested"].any()
    for name in ("report.html", "tables/drift-d.md", "tables/drift-d.tex"):
        assert "No word could be tested" in (study / name).read_text(encoding="utf-8")


def test_few_documents_and_parts_of_few_works_are_warned_of(tmp_path, caplog):
    drift(tmp_path, documents(6, 1, 400), documents(6, 2, 400), documents="blocks")
    assert "a single changed word could not be found" in caplog.text and "resemble" not in caplog.text
    caplog.clear()
    drift(tmp_path, documents(3, 1, 600), planted(documents(3, 2, 600)), documents="lines")
    assert "In old and new, neighbouring documents resemble each other" in caplog.text


def test_max_words_is_each_corpus_s_own_sample(tmp_path):
    write_sides(tmp_path, documents(100, 1), documents(200, 2))
    study = two_corpora(tmp_path)
    study["corpora"][1] |= {"max_words": 9000, "seed": 7}
    table = pd.read_csv(run_study(tmp_path, **study) / "tables/drift-d.csv")
    plan = plan_here(load_study(tmp_path, **study), tmp_path)
    run_here(plan, plan.corpora["new"], 1)
    sampled = Counter(TokenizedCorpus(plan.corpora["new"].out.parent).tokens.read_text().split())
    assert len(table) > 100 and list(table["count_second"]) == [sampled[word] for word in table["word"]]


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ({"path": "new.txt", "lemmas": True}, "`lemmas` is False in 'old' and True in 'new'"),
        ({"combine": ["old"]}, "both sides have the text of 'old'"),
    ],
)
def test_corpora_that_cannot_be_compared_are_refused_before_any_work(tmp_path, new, message):
    with pytest.raises(finvec.FinvecError, match=message):
        corpora = [{"name": "old", "path": "old.txt"}, {"name": "new", **new}]
        load_study(tmp_path, **two_corpora(tmp_path) | {"corpora": corpora})


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"lemma": True}, "Did you mean 'lemmas'"), ({"words": ["linja-auto"]}, "make 2 words of 'linja-auto'")],
)
def test_a_misspelt_setting_and_a_word_that_is_split_are_refused(tmp_path, settings, message):
    with pytest.raises(finvec.FinvecError, match=message):
        drift(tmp_path, ["Linja-auto tuli."], ["Linja-auto meni."], **settings)


# The report, and two models


@pytest.mark.parametrize(("language", "heading"), [("en", "Change of use"), ("fi", "Käytön muutos")])
def test_study_writes_the_tables_figure_and_section(tmp_path, language, heading):
    paths = write_sides(tmp_path, documents(150, 1), [*planted(documents(150, 2)), f"=outo {HOSTILE} 5% & $x"])
    entry = {"name": "d", "between": ["old", "new"], "words": ["outo"]}
    study = run_study(tmp_path, report_language=language, **two_corpora(tmp_path) | {"drift": [entry]})
    written, returned = pd.read_csv(study / "tables/drift-d.csv"), finvec.drift(*paths, words=["outo"], cache=False)
    assert list(written) == list(returned) and list(written["word"]) == list(returned["word"])
    assert np.allclose(written["distance"], returned["distance"], atol=1e-3, equal_nan=True)
    assert written.set_index("word").loc["outo", "examples_second"].startswith("'=outo")

    page, latex, figure = (
        (study / name).read_text(encoding="utf-8")
        for name in ("report.html", "tables/drift-d.tex", "figures/drift-d.svg")
    )
    assert heading in page and "Benjamini" in page and "<img/src" not in page
    assert r"5\% \& \$x" in latex
    assert all(word in text for word in ("old", "new", written["word"][0]) for text in (page, latex, figure))


def test_two_models_are_ranked_with_no_claim_and_nothing_is_overwritten(tmp_path):
    before = random_vectors(300, 12)
    after = dict(zip(before, np.array(list(before.values())) @ ortho_group.rvs(12, random_state=1)))
    after["aaab"], after["aaac"] = after["aaac"], after["aaab"]
    command = "drift", write_vectors(tmp_path / "a.vec", before), write_vectors(tmp_path / "b.vec", after)
    (tmp_path / "drift.csv").write_text("mine")
    assert "drift.csv: already exists" in run_finvec(*command, cwd=tmp_path, ok=False).stderr
    assert (tmp_path / "drift.csv").read_text() == "mine" and not (tmp_path / "drift.png").exists()

    lines = run_finvec(*command, "--force", cwd=tmp_path).stdout.splitlines()
    assert {line.split()[0] for line in lines[2:4]} == {"aaab", "aaac"}
    assert float(lines[4].split()[1]) < 0.01
    assert "do not show that any word has changed" in lines[-2] and "finvec.drift(" in lines[-1]
    assert len((tmp_path / "drift.csv").read_text().splitlines()) == 301


def test_an_alphabetical_file_keeps_its_last_words_and_a_row_of_zeros_does_not_lead(tmp_path):
    before = dict(sorted(random_vectors(21_000, 8).items()))
    last, empty = list(before)[-1], list(before)[5]
    after = before | {last: -before[last], empty: np.zeros(8)}
    paths = write_vectors(tmp_path / "a.txt", before), write_vectors(tmp_path / "b.txt", after)
    table = pd.read_csv(io.StringIO(run_finvec("drift", *paths, "--csv", cwd=tmp_path).stdout))
    assert table["word"][0] == last and empty not in set(table["word"])
