import json
import lzma
import os
import sys

import fasttext
import numpy as np
import pytest
from conftest import ROOT, SHARED, call, make_corpus, make_model, needs_shared, write_vectors
from gensim.models import Word2Vec
from scipy.sparse import csr_array

import finvec
from finvec.config.schema.models import Model
from finvec.config.schema.recipes import RECIPES
from finvec.config.schema.training import Training
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.demo import DEMO_PAIRS
from finvec.evaluation.direct import evaluate_models
from finvec.evaluation.tests.read import read_test
from finvec.training.lsa import count_passages
from finvec.training.numerics.checkpoints import Checkpoints, History
from finvec.training.numerics.cooccurrence import count_contexts
from finvec.training.numerics.factorize import factorize
from finvec.training.ppmi import to_ppmi
from finvec.training.run import train_model
from finvec.training.task import TrainingTask

SUBWORDS = {"method": "fasttext", "buckets": 20_000, "sample": 1e-3}
METHODS = [
    {"method": "word2vec"},
    {"method": "word2vec", "architecture": "cbow", "epochs": 20},
    {"method": "word2vec", "engine": "gensim", "architecture": "cbow", "loss": "hs"},
    SUBWORDS | {"epochs": 15},
    SUBWORDS | {"engine": "gensim", "epochs": 15},
    SUBWORDS | {"engine": "fasttext", "loss": "hs"},
    {"method": "ppmi"},
    {"method": "ppmi", "reduction": "nmf"},
    {"method": "lsa"},
    {"method": "glove", "epochs": 50},
    {"method": "nnlm", "epochs": 5},
]


@pytest.mark.parametrize("settings", METHODS, ids=lambda settings: "-".join(map(str, settings.values())))
def test_every_method_finds_the_demos_synonyms(corpus, tmp_path, settings):
    """Random vectors would find about 1% of them."""
    vectors = finvec.load(make_model(corpus, tmp_path / "m", 2, dim=40, **settings))
    assert evaluate_models([vectors], read_test([DEMO_PAIRS], "demo")).scores()[0].value > 25
    assert vectors.card["settings"].items() >= settings.items()


def test_gensim_engine_equals_gensim(corpus, tmp_path):
    ours = finvec.load(make_model(corpus, tmp_path / "m", method="word2vec", engine="gensim", dim=8, epochs=1))
    theirs = Word2Vec(corpus_file=str(corpus / "tokens.txt"), sg=1, vector_size=8, epochs=1, workers=1).wv
    np.testing.assert_array_equal(ours.matrix, theirs[ours.words])


def test_fasttext_engine_equals_fasttext_also_for_unknown_words(corpus, tmp_path):
    ours = finvec.load(
        make_model(corpus, tmp_path / "m", method="fasttext", engine="fasttext", dim=8, epochs=1, buckets=5000)
    )
    theirs = fasttext.train_unsupervised(str(corpus / "tokens.txt"), dim=8, epoch=1, bucket=5000, thread=1, verbose=0)
    assert set(theirs.words) - set(ours.words) == {"</s>"}
    for word in [*ours.words, "yöpöytä", "šakki"]:
        rows = theirs.get_input_matrix()[theirs.get_subwords(word)[1]]
        np.testing.assert_allclose(ours[word], rows.mean(0), atol=1e-5)
    # PyPI's plain `fasttext` leaves most rows as zeros when it has few threads.
    assert np.abs(ours.subwords.table).sum(1).all()


@pytest.mark.parametrize(
    "settings", [{"method": "word2vec"}, SUBWORDS, {"method": "glove", "epochs": 5}], ids=["fast", "ngrams", "glove"]
)
def test_one_thread_repeats_its_bytes_even_when_resumed(corpus, tmp_path, monkeypatch, settings):
    whole = make_model(corpus, tmp_path / "whole", dim=24, **settings)
    saved, save = [], Checkpoints.save_if_due

    def die_after_two(checkpoints, history):
        save(checkpoints, history)
        saved.append(len(history.loss))
        if saved == [1, 2]:
            raise KeyboardInterrupt

    monkeypatch.setenv("FINVEC_CHECKPOINT_SECONDS", "0")
    monkeypatch.setattr(Checkpoints, "save_if_due", die_after_two)
    with pytest.raises(KeyboardInterrupt):
        make_model(corpus, tmp_path / "cut", dim=24, **settings)
    resumed = make_model(corpus, tmp_path / "cut", dim=24, **settings)
    assert saved == [1, 2, 3, 4]
    assert (resumed / "vectors.npy").read_bytes() == (whole / "vectors.npy").read_bytes()
    loss = json.loads((resumed / "model.json").read_bytes())["loss"]
    assert len(loss) == 5 and loss[-1] < loss[0]
    other = make_model(corpus, tmp_path / "other", dim=24, seed=2, **settings)
    assert (other / "vectors.npy").read_bytes() != (whole / "vectors.npy").read_bytes()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "word2vec", "learning_rate": 50}, "diverged. Lower `learning_rate`"),
        ({"method": "word2vec", "min_count": 10**6}, "too small"),
        ({"method": "word2vec", "sample": 1e-30}, "subsampling left no word"),
        ({"method": "word2vec", "engine": "gensim", "sample": 1e-30}, "subsampling left no word"),
        ({"method": "ppmi", "dim": 5000}, "too small for `dim`"),
        ({"method": "fasttext", "engine": "fasttext", "dim": 10_000, "buckets": 10**9}, r"needs about [\d,.]+ GB"),
    ],
)
def test_what_cannot_be_trained_is_an_error_and_no_model(corpus, tmp_path, settings, message):
    with pytest.raises(finvec.FinvecError, match=message):
        make_model(corpus, tmp_path / "m", **settings)
    assert not list(tmp_path.rglob("*.npy"))


def task_of(folder, text, **settings):
    (folder / "a.txt").write_text(text, encoding="utf-8")
    return TrainingTask(
        TokenizedCorpus(make_corpus(folder, [folder / "a.txt"])),
        Training(**{"method": "lsa", "dim": 2} | settings),
        1,
        folder,
    )


@pytest.mark.parametrize("settings", METHODS, ids=lambda settings: "-".join(map(str, settings.values())))
def test_one_word_a_line_is_refused(word_list, tmp_path, settings):
    with pytest.raises(finvec.FinvecError, match=r"no context to learn from\. The text has one word a"):
        make_model(word_list, tmp_path / "m", dim=2, **settings)


@pytest.fixture(scope="module")
def word_list(tmp_path_factory):
    """Its hyphens split a few lines in two."""
    folder = tmp_path_factory.mktemp("list")
    (folder / "a.txt").write_text("\n".join([*"abcdefghijklmnopqrst", "linja-auto"] * 10), encoding="utf-8")
    return make_corpus(folder, [folder / "a.txt"], {"documents": "lines"})


def test_words_whose_only_neighbours_are_too_rare_are_refused(tmp_path):
    text = "\n".join(f"{common} {common}{rare}" for common in "ab" for rare in "cdefgh")
    with pytest.raises(finvec.FinvecError, match=r"The other words occur fewer than `min_count` \(2\)"):
        train_model(task_of(tmp_path, text, method="glove", min_count=2))


def test_lsa_learns_from_documents_of_one_word_a_line(tmp_path):
    text = "\n\n".join("\n".join(document) for document in ["abab", "cdcd", "aabb", "ddcc"])
    assert train_model(task_of(tmp_path, text, min_count=1, passage=200)).similar("a")[0].word == "b"


def test_gensims_false_alarm_is_kept_from_the_user(tmp_path):
    """With one dimension and this BLAS, a dot product of exactly -1 makes gensim print it."""
    program = """if True:
        import numpy, sys, gensim
        from finvec.training.gensim_engine import _without_false_alarms
        model = gensim.models.Word2Vec([["a", "b"]], vector_size=1, min_count=1, sample=0, sg=1, workers=1)
        def train():
            model.wv.vectors[:], model.syn1neg[:] = 1, -1
            model.train([["a", "b"]], total_examples=1, epochs=1, start_alpha=1e-9, end_alpha=1e-9)
        train()
        print("then", file=sys.stderr)
        with _without_false_alarms():
            train()
            print("other output", file=sys.stderr)
    """
    printed = call(sys.executable, "-c", program, env=os.environ | {"OPENBLAS_CORETYPE": "Prescott"}).stderr
    before, _, after = printed.partition("then\n")
    if "our_dot" not in before:
        pytest.skip("this gensim does not print it")
    assert "our_dot" not in after and "other output" in after


def test_a_checkpoint_of_other_numbers_is_not_resumed(tmp_path, monkeypatch):
    monkeypatch.setenv("FINVEC_CHECKPOINT_SECONDS", "0")
    Checkpoints(tmp_path, [np.ones(4, np.uint16)]).save_if_due(History([2.5]))
    assert Checkpoints(tmp_path, [np.zeros(4, np.uint16)]).restore().loss == [2.5]
    assert Checkpoints(tmp_path, [np.zeros(2, np.float32)]).restore().loss == []


def test_counts_equal_a_plain_loop(tmp_path):
    rng = np.random.default_rng(0)
    lines = [list(rng.choice([*"abcdeä"], rng.integers(1, 9))) for _ in range(60)]
    task = task_of(tmp_path, "\n".join(map(" ".join, [["harvinainen"], *lines])), min_count=2, window=3)
    expected, row = np.zeros((6, 6)), task.vocabulary[0].index
    for line in lines:
        for i, j in np.ndindex(len(line), len(line)):
            expected[row(line[i]), row(line[j])] += 1 / abs(i - j) if 0 < abs(i - j) <= 3 else 0
    np.testing.assert_allclose(count_contexts(task).toarray(), expected, rtol=1e-6)


def test_ppmi_of_the_slides_term_context_matrix():
    counts = np.array([[2, 0, 0, 0, 3], [0, 1, 6, 6, 1], [0, 2, 6, 6, 0], [2, 0, 0, 0, 4]], np.float32)
    plain = to_ppmi(csr_array(counts), 1, 1).toarray()
    assert plain[0, 0] == pytest.approx(np.log((2 / 39) / (5 / 39 * 4 / 39)))
    assert plain[1, 4] == 0  # (1/39) / (14/39 * 8/39) is below 1
    smoothed = 4**0.75 / (np.array([4, 3, 12, 12, 8]) ** 0.75).sum()
    assert to_ppmi(csr_array(counts), 0.75, 2)[0, 0] == pytest.approx(np.log(2 / 5 / smoothed) - np.log(2), rel=1e-5)


def test_lsa_of_the_slides_term_document_matrix(tmp_path):
    words = ["ekonomi", "pusing", "keuangan", "sakit", "inflasi"]
    counts = np.array([[0, 1, 40, 38, 1], [4, 5, 1, 3, 30], [1, 2, 30, 25, 2], [4, 6, 0, 4, 25], [8, 1, 15, 14, 1]])
    text = "\n\n".join(
        "\n".join(f"{word} " * count for word, count in zip(words, column) if count) for column in counts.T
    )
    task = task_of(tmp_path, text, min_count=1, passage=200, dim=2)
    matrix = count_passages(task)
    np.testing.assert_array_equal(matrix.toarray().T, counts[[words.index(word) for word in task.vocabulary[0]]])
    left, values, right = np.linalg.svd(matrix.toarray())
    rows, columns = factorize(task, matrix)
    np.testing.assert_allclose(rows @ columns.T, left[:, :2] * values[:2] @ right[:2], atol=1e-3)
    model = finvec.load(make_model(task.corpus.folder, tmp_path / "m", method="lsa", dim=2, min_count=1))
    assert model.similar("pusing")[0].word == "sakit"


def test_postprocessing_against_plain_numpy(corpus, tmp_path, word_model):
    trained = finvec.load(word_model)
    model = finvec.load(
        make_model(corpus, tmp_path / "m", method="word2vec", dim=24, center=True, candidates=100, hubness=0.5)
    )
    rows = trained.matrix / np.linalg.norm(trained.matrix, axis=1, keepdims=True)
    rows = rows - rows[:100].mean(0)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    hubs = np.sort(rows[:100] @ rows[:100].T)[:, -11:-1].mean(1)
    expected = np.argsort(hubs / 2 - rows[:100] @ rows[300])[:10]
    assert [found.word for found in model.similar(trained.words[300])] == [trained.words[row] for row in expected]


def test_a_joined_lemma_model_answers_inflected_and_unknown_words(demo_wiki, tmp_path):
    lemmas = make_corpus(tmp_path, [demo_wiki], lemmas=True)
    model = finvec.load(
        make_model(lemmas, tmp_path / "m", method="word2vec", dim=16, join=SUBWORDS | {"dim": 8}, center=True)
    )
    assert model.matrix.shape[1] == 24
    assert model.similar("Koirien") == model.similar("koiran") == model.similar("koira")
    assert "lompakko" in dict(model.similar("nahkalompakko"))
    first, second = (finvec.load(tmp_path / f"m.{at}") for at in (0, 1))
    plain = finvec.load(make_model(lemmas, tmp_path / "m", method="word2vec", dim=16, join=SUBWORDS | {"dim": 8}))
    mean = (first.similarity("koira", "auto") + second.similarity("koira", "auto")) / 2
    assert plain.similarity("koira", "auto") == pytest.approx(mean, abs=1e-5)


def test_a_short_training_writes_no_checkpoint(corpus, tmp_path):
    settings = Model(name="m", method="word2vec", dim=8, epochs=2).training()
    train_model(TrainingTask(TokenizedCorpus(corpus), settings, 1, tmp_path))
    assert not list(tmp_path.glob("epoch-*"))


def test_options_that_are_off_are_no_part_of_a_trainings_settings():
    released = json.loads((ROOT / "tests/models/format-1/model.json").read_bytes())["settings"]["join"] | {"decay": 1}
    assert Model(name="m", **released, positional=False, weight_decay=0).training().model_dump() == released


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"positional": True}, "needs `architecture: cbow`"),
        ({"engine": "gensim", "weight_decay": 0.1}, "does not support 'weight_decay'"),
        ({"spelling": 3}, "need `center: true`"),
        ({"method": "fasttext", "center": True, "spelling": 3}, "a model with n-grams"),
        ({"method": "glove", "center": True, "add_context": True}, "needs context vectors"),
        ({"method": "ppmi", "init": "a.vec"}, "`init` needs"),
        ({"engine": "gensim", "init": "a.vec"}, "`init` needs"),
        ({"join": {"method": "glove"}, "init": "a.vec"}, "`init` needs"),
    ],
)
def test_options_that_cannot_work_together_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        Model(**{"name": "m", "method": "word2vec"} | settings)


def unit_rows(matrix):
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)


def test_added_context_and_rarity_against_plain_numpy(corpus, tmp_path):
    options = {"center": True, "add_context": True, "candidates": 300, "rarity": 0.1}
    model = finvec.load(make_model(corpus, tmp_path / "m", method="word2vec", dim=8, epochs=2, **options))
    trained = finvec.load(tmp_path / "m.0")
    halves = [unit_rows(matrix.astype(float)) for matrix in (trained.matrix, trained.context)]
    both = np.hstack([unit_rows(half - half[:300].mean(0)) for half in halves])
    rows = unit_rows(both @ np.linalg.svd(both[:300])[2][:8].T)
    np.testing.assert_allclose(model.matrix[:400] @ model.matrix[:400].T, rows[:400] @ rows[:400].T, atol=2e-3)
    assert trained.counts[299] < 200 < trained.counts[0]
    expected = [0.1 * np.log(200 / count) if count < 200 else 0 for count in trained.counts[:300]]
    np.testing.assert_allclose(model.penalty, expected, atol=1e-6)


def test_spelling_against_a_plain_loop(corpus, tmp_path):
    options = {"center": True, "spelling": 5, "candidates": 200}
    model = finvec.load(make_model(corpus, tmp_path / "m", method="word2vec", dim=8, epochs=2, **options))
    trained = finvec.load(tmp_path / "m.0")
    own = unit_rows(trained.matrix.astype(float))
    own = unit_rows(own - own[:200].mean(0))

    def borrowed(word):
        total = np.zeros(8)
        for length in range(3, min(len(word), 8) + 1):
            for has, affix in ((str.startswith, word[:length]), (str.endswith, word[-length:])):
                rows = [row for row, other in enumerate(trained.words[:200]) if other != word and has(other, affix)]
                weights = [trained.counts[row] ** 0.5 * (length / len(trained.words[row])) ** 2 for row in rows]
                if rows:
                    total += np.average(own[rows], axis=0, weights=weights)
        return unit_rows(total) if total.any() else total

    expected = [own[row] + 5 / trained.counts[row] * borrowed(word) for row, word in enumerate(trained.words[:400])]
    np.testing.assert_allclose(model.matrix[:400], unit_rows(np.array(expected)), atol=1e-4)
    compound = trained.words[150] + "ä" + trained.words[160]
    np.testing.assert_allclose(model[compound], borrowed(compound), atol=1e-5)
    assert model.lookup("xqzwv").how == "unknown"


def test_the_recipe_best_finds_the_demos_synonyms_and_answers_a_new_compound(demo_wiki, tmp_path):
    lemmas = make_corpus(tmp_path, [demo_wiki], **RECIPES["best"].corpus)
    model = finvec.load(make_model(lemmas, tmp_path / "m", 2, recipe="best", dim=32))
    assert model.matrix.shape[1] == 32
    assert evaluate_models([model], read_test([DEMO_PAIRS], "demo")).scores()[0].value > 50
    assert "lompakko" in dict(model.similar("nahkalompakko"))
    assert model.tokenizer("Keski-Suomen linja-auto EU:n") == ["keski-suomen", "linja-auto", "eu:n"]


def test_the_language_model_is_the_same_on_any_number_of_cores(corpus, tmp_path):
    one, four = (make_model(corpus, tmp_path / str(cores), cores, method="nnlm", dim=8, epochs=1) for cores in (1, 4))
    np.testing.assert_array_equal(finvec.load(one).matrix, finvec.load(four).matrix)


def started_from(init, corpus, folder, **settings):
    settings = Model(name="m", **{"method": "word2vec", "dim": 24, "epochs": 1} | settings).training()
    return train_model(TrainingTask(TokenizedCorpus(corpus), settings, 1, folder, "m", init))


@pytest.mark.parametrize("settings", [{}, SUBWORDS], ids=["word2vec", "fasttext"])
def test_training_starts_in_the_directions_of_init(corpus, tmp_path, settings):
    """The file's words are cased, and of any length. A rate that moves nothing shows the start."""
    directions = unit_rows(np.random.default_rng(0).normal(size=(2, 24)))
    rows = {"Koira": 100 * directions[0], "auto": directions[1] / 100, "eiole": directions[0]}
    init = finvec.load(write_vectors(tmp_path / "a.vec", rows))
    model = started_from(init, corpus, tmp_path, learning_rate=1e-9, **settings)
    np.testing.assert_allclose(unit_rows(model[["koira", "auto"]]), directions, atol=0.01)
    assert model.row("eiole") is None


def test_a_trained_start_is_ahead_of_a_random_one(corpus, tmp_path, word_model):
    """At a tenth of the usual rate, one epoch is too little to learn the synonyms from nothing."""
    starts = None, finvec.load(word_model)
    fresh, started = (started_from(init, corpus, tmp_path, learning_rate=0.0025) for init in starts)
    scores = [evaluate_models([model], read_test([DEMO_PAIRS], "demo")).scores()[0].value for model in (fresh, started)]
    assert scores[1] > scores[0] + 30


def test_an_init_of_another_length_or_language_is_refused(corpus, tmp_path, word_model):
    with pytest.raises(finvec.FinvecError, match=r"have 24 dimensions\. Set `dim`, now 8"):
        started_from(finvec.load(word_model), corpus, tmp_path, dim=8)
    english = finvec.load(write_vectors(tmp_path / "a.vec", {"dog": [1, 0], "cat": [0, 1]}))
    with pytest.raises(finvec.FinvecError, match="none of the corpus's words"):
        started_from(english, corpus, tmp_path, dim=2)


@needs_shared
def test_fast_learns_as_much_as_gensim_from_real_text(tmp_path):
    """Word2vec sees no letters, so finding a word's other forms shows meaning, over thousands of words."""
    text = lzma.decompress((SHARED / "data/text/party-programmes.txt.xz").read_bytes())
    (tmp_path / "a.txt").write_bytes(text)
    corpus = make_corpus(tmp_path, [tmp_path / "a.txt"])

    def forms_found(engine, seed):
        settings = {"method": "word2vec", "engine": engine, "dim": 32, "seed": seed}
        model = finvec.load(make_model(corpus, tmp_path / f"{engine}{seed}", 2, **settings))
        rows, stems = unit_rows(model.matrix[:3000]), np.array([word[:5] for word in model.words[:3000]])
        nearest = np.argsort(-rows @ rows.T)[:, 1:11]
        return np.mean(stems[nearest] == stems[:, None])

    assert np.mean([forms_found("fast", seed) for seed in (1, 2, 3)]) > 0.9 * forms_found("gensim", 1) > 0.01
