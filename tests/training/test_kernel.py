"""The Numba kernels and the language model against plain NumPy and finite differences."""

import os
import re
import shutil
import sys
from collections import defaultdict, namedtuple
from pathlib import Path

import numpy as np
import pytest
from conftest import call
from numba import njit
from scipy.special import expit
from scipy.stats import chisquare

import finvec
from finvec.config.schema.models import Model
from finvec.training import glove, nnlm
from finvec.training.fast.engine import keep_chances, new_scratch, noise_of, weights_by_distance
from finvec.training.fast.halving import converts_halves, halve, widen
from finvec.training.fast.kernel import Weights, learn
from finvec.training.fast.plan import Bags, Ngrams, Noise, Rounds, Sampling, plan, subsample
from finvec.training.fast.rows import TEAM, scores_to_steps
from finvec.training.numerics.matrices import padded
from finvec.training.numerics.sampling import alias_table

Example = namedtuple("Example", "rows distances targets")
DIM, WIDTH = 21, 6
NGRAMS = [[10, 11], [11, 12, 13], *[[]] * 8]


def random_rows(count, rng):
    rows = padded(count, DIM)
    rows[:, :DIM] = rng.normal(0, 0.4, (count, DIM))
    return rows


def weights_of(seed):
    rng = np.random.default_rng(seed)
    return Weights(random_rows(14, rng), random_rows(10, rng), np.ones_like(padded(4, DIM)), 0.0, True)


def bag_of(words):
    return [row for word in words for row in (word, *NGRAMS[word])]


def apply(weights, bags, rounds, rate, examples=None):
    """The members work on the first two `bags`, unless `examples` differ."""
    rows = np.array([row for bag in bags for row in bag], np.int32)
    distances = np.array([min(at, 3) for bag in bags for at in range(len(bag))], np.int32)
    planned_bags = Bags(np.cumsum([0, *map(len, bags)]), rows, distances)
    planned_rounds = Rounds(np.int32(examples or [[0, 1]] * len(rounds)), np.int32(rounds))
    return learn(weights, planned_bags, planned_rounds, rate, new_scratch(DIM, len(rounds[0]) - TEAM, 1))


def loss_of(hidden, outputs, row):
    return -np.log(expit(outputs[row[0]] @ hidden)) - np.log(expit(-outputs[row[1:]] @ hidden)).sum()


def slopes(function, array, step=1e-5):
    found = np.zeros_like(array)
    for at in np.ndindex(array.shape):
        array[at] += step
        above = function()
        array[at] -= 2 * step
        found[at] = (above - function()) / (2 * step)
        array[at] += step
    return found


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("words", [[5], [0], [4, 5, 6], [0, 5]], ids=["word2vec", "fasttext", "cbow", "subword cbow"])
def test_update_is_that_of_the_thesiss_equations(words, seed):
    """Its equations 37 to 39, applied after each round to every row of the bag. The second member changes its word."""
    weights, bags, examples = weights_of(seed), [bag_of(words), [8], [9]], [[0, 1], [0, 2], [0, 2]]
    rounds = [[1, 9, 2, 3, 4, 5, 6], [7, 3, 2, 1, 8, 9, 0], [2, 7, 1, 3, 0, 9, 8]]
    inputs, outputs = weights.inputs.astype(float), weights.outputs.astype(float)
    for pair, listed in zip(examples, rounds):
        c = outputs.copy()
        for example, positive in zip(pair, listed):
            w, negatives = inputs[bags[example]].mean(0), listed[TEAM:]
            inputs[bags[example]] -= 0.1 * (
                -c[positive] / (1 + np.exp(c[positive] @ w)) + expit(c[negatives] @ w) @ c[negatives]
            )
            outputs[positive] -= 0.1 * -w / (1 + np.exp(c[positive] @ w))
            outputs[negatives] -= 0.1 * np.outer(expit(c[negatives] @ w), w)
    apply(weights, bags, rounds, 0.1, examples)
    np.testing.assert_allclose(weights.inputs, inputs, atol=1e-5)
    np.testing.assert_allclose(weights.outputs, outputs, atol=1e-5)


@pytest.mark.parametrize("negative", [1, 5, 20])
def test_a_team_follows_the_finite_differences_of_the_loss_of_both_members(negative):
    rng = np.random.default_rng(negative)
    weights, noise = weights_of(0)._replace(outputs=random_rows(22, rng)), list(range(2, 2 + negative))
    inputs, outputs = weights.inputs.astype(float), weights.outputs.astype(float)

    def loss():
        return loss_of(inputs[4], outputs, [0, *noise]) + loss_of(inputs[5], outputs, [1, *noise])

    assert apply(weights, [[4], [5]], [[0, 1, *noise]], 0.0) == pytest.approx(loss(), rel=1e-4)
    np.testing.assert_array_equal(weights.outputs, outputs)
    apply(weights, [[4], [5]], [[0, 1, *noise]], 1.0)
    for before, after in ((inputs, weights.inputs), (outputs, weights.outputs)):
        np.testing.assert_allclose(before - after, slopes(loss, before), atol=1e-4)


def test_the_sigmoid_is_scipys_for_any_score():
    steps = njit(lambda rounds, scores: scores_to_steps(rounds, 0, scores, (0,) * 7, 1))
    labels = np.arange(16) % 8 == 0
    for scores in np.float32([*np.linspace(-20, 20, 398), -1e30, 1e30]).reshape(-1, 1, 16):
        expected = labels - expit(scores)
        steps(np.int32([range(9)]), scores)
        np.testing.assert_allclose(scores, expected, atol=1e-5)


@pytest.mark.parametrize("negative", [2, 20])
def test_noise_that_is_a_members_right_word_is_skipped_for_that_member_alone(negative):
    steps = njit(lambda rounds, scores, noise: scores_to_steps(rounds, 0, scores, noise, 2))
    scores = padded(1, TEAM * (1 + negative))
    steps(np.int32([[7, 8, 7, *[9] * (negative - 2), 8]]), scores, (0,) * negative)
    others = [-1] * (negative - 1)
    assert scores[0, : TEAM * (1 + negative)].tolist() == [1, 0, *others, 1, *others, 0]


def test_halved_rows_learn_as_whole_ones_to_within_numpys_float16():
    if not converts_halves():
        pytest.skip("this processor keeps 32 bits")
    whole, weights = weights_of(0), weights_of(0)
    rounded = whole.inputs.astype(np.float16)
    whole.inputs[:] = rounded
    halved = halve(weights.inputs)
    np.testing.assert_array_equal(halved.view(np.float16), rounded)
    for each in (whole, weights._replace(inputs=halved)):
        apply(each, [bag_of([0]), [5]], [[1, 2, 3, 4, 5, 6, 7]], 0.05)
    widen(halved, weights.inputs)
    np.testing.assert_array_equal(weights.inputs, whole.inputs.astype(np.float16))
    assert (weights.inputs != rounded).any()


def test_weights_by_distance_and_decay_follow_the_finite_differences_of_the_loss():
    by_distance, words, noise = random_rows(4, np.random.default_rng(1)), [4, 5, 6], [2, 3, 4, 5, 6]
    weights = weights_of(0)._replace(by_distance=by_distance, decay=0.2, plain=False)
    inputs, outputs = weights.inputs.astype(float), weights.outputs.astype(float)

    def loss():
        first, second = (inputs[words] * by_distance[:3]).mean(0), inputs[9] * by_distance[0]
        return loss_of(first, outputs, [0, *noise]) + loss_of(second, outputs, [1, *noise])

    apply(weights, [words, [9]], [[0, 1, *noise]], 0.5)
    # As in the libraries, each input row takes the whole step of the mean, which is three times its own gradient.
    expected = 0.9 * inputs - 0.5 * 3 * slopes(loss, inputs)
    np.testing.assert_allclose(weights.inputs[words], expected[words], atol=1e-4)
    expected = outputs - 0.5 * slopes(loss, outputs)
    expected[[0, 1]] *= 0.9
    np.testing.assert_allclose(weights.outputs, expected, atol=1e-4)


def test_the_first_dimensions_see_adjacent_words_and_the_last_the_whole_window():
    settings = Model(name="m", method="word2vec", architecture="cbow", positional=True, window=5, dim=100).training()
    weights = weights_by_distance(settings)[1:, :100]
    assert weights[:, 0].tolist() == [1.5, 0, 0, 0, 0]
    assert weights[:, -1].min() > 1.35


def test_subsampling_keeps_each_word_as_often_as_gensim_would():
    from gensim.models import Word2Vec

    counts = np.array([60_000, 30_000, 9000, 900, 100])
    theirs = Word2Vec(vector_size=1, sample=1e-2)
    theirs.build_vocab_from_freq(dict(zip("abcde", counts.tolist())))
    chances = theirs.wv.expandos["sample_int"] / 2**32
    ids = np.random.default_rng(0).permutation(np.repeat([-1, 0, 1, 2, 3, 4], [500, *counts])).astype(np.int32)
    text = subsample(ids, keep_chances(counts, 1e-2), np.uint64(1))
    np.testing.assert_array_equal(text.words, ids[text.places])
    line_ends, *survivors = np.bincount(text.words + 1)
    assert line_ends == 500
    deviations = np.sqrt(counts * chances * (1 - chances))
    assert (np.abs(survivors - counts * chances) <= 4 * deviations + 0.01).all()


def planned(text, window, cbow=False, weights=(1.0,) * 9, shrink=False, dropped=(), ngrams=None):
    """For each example, in the order of their inputs: its input rows, their distances, and its rows of targets."""
    keep = np.full(max(text) + 1, 2**32 - 1, np.uint32)
    keep[list(dropped)] = 0
    ngrams = ngrams or [[]] * len(keep)
    listed = Ngrams(np.cumsum([0, *map(len, ngrams)]), np.array([row for rows in ngrams for row in rows], np.int32))
    noise = Noise(alias_table(np.array(weights)), WIDTH - 1, 2, np.ones(1, np.int64))
    bags, rounds = plan(np.array(text, np.int32), listed, Sampling(keep, window, shrink, cbow), noise, np.uint64(1))
    targets_of = defaultdict(list)
    for member in range(TEAM):
        for example, listed in zip(rounds.examples[:, member], rounds.targets):
            targets_of[example].append([listed[member], *listed[TEAM:]])
    examples = []
    for example, targets in targets_of.items():
        bag = slice(*bags.starts[example : example + 2])
        examples.append(Example(bags.rows[bag].tolist(), bags.distances[bag].tolist(), np.array(targets)))
    return sorted(examples, key=lambda example: example.rows)


def test_a_shrunk_window_is_even_on_both_sides_and_of_any_size_equally_often():
    sizes = []
    for (centre,), _, targets in planned(range(5000), 4, shrink=True)[4:-4]:
        size = len(targets) // 2
        assert targets[:, 0].tolist() == [*range(centre - size, centre), *range(centre + 1, centre + size + 1)]
        sizes.append(size)
    assert set(sizes) == {1, 2, 3, 4}
    assert chisquare(np.bincount(sizes)[1:]).pvalue > 1e-3


def test_distances_count_the_words_that_subsampling_dropped_up_to_the_window():
    examples = planned([5, 0, 6, 0, 0, 0, 0, 7, -1, 8, 9], 3, cbow=True, dropped=[0])[:3]
    assert [example[:2] for example in examples] == [([5, 6], [3, 3]), ([5, 7], [2, 3]), ([6, 7], [2, 3])]


def test_a_word_brings_its_ngrams_at_its_own_distance():
    examples = planned([0, 5, 1, -1, 8, 9], 2, cbow=True, ngrams=NGRAMS)[:3]
    assert [example[:2] for example in examples] == [
        ([0, 10, 11, 1, 11, 12, 13], [1] * 7),
        ([0, 10, 11, 5], [2, 2, 2, 1]),
        ([5, 1, 11, 12, 13], [1, 2, 2, 2, 2]),
    ]


def test_windows_stop_at_line_ends():
    text, windows = (
        [0, 1, 2, 3, -1, 4, -1, 5, 6],
        [([0], [1, 2]), ([1], [0, 2, 3]), ([2], [0, 1, 3]), ([3], [1, 2]), ([5], [6]), ([6], [5])],
    )
    assert [(words, targets[:, 0].tolist()) for words, _, targets in planned(text, 2)] == windows
    assert sorted((targets[:, 0].tolist(), words) for words, _, targets in planned(text, 2, cbow=True)) == windows


def test_every_noise_column_has_the_noise_distribution():
    weights = np.array([50, 20, 10, 10, 5, 3, 1, 0.5, 0.5])
    noise = np.concatenate([example.targets for example in planned([0] * 20_000, 1, weights=weights)])[:, 1:]
    for column in noise.T:
        assert chisquare(np.bincount(column), weights / 100 * len(column)).pvalue > 1e-3


@pytest.mark.parametrize("exponent", [-2, 0, 0.5, 1, 2])
@pytest.mark.parametrize("words", [2, 7, 1000])
def test_the_alias_table_gives_each_word_its_weight(words, exponent):
    weights = np.random.default_rng(words).zipf(1.7, words).astype(float) ** exponent
    shares, owners, aliases = alias_table(weights).T
    slots = np.bincount(owners, shares / 2**32, words) + np.bincount(aliases, 1 - shares / 2**32, words)
    np.testing.assert_allclose(slots, weights / weights.mean(), atol=1e-6)


def test_noise_comes_evenly_and_no_example_meets_a_draw_twice():
    """With more words than draws, independent draws would repeat thousands of them."""
    examples = planned(range(3000), 4, weights=np.ones(100_000), shrink=True)
    for example in examples:
        assert len(np.unique(example.targets[:, 1:])) == example.targets[:, 1:].size
    uses = np.bincount(np.concatenate([example.targets[:, 1:].ravel() for example in examples]))
    assert uses.max() == TEAM * 3  # five columns, two of them fresh


@pytest.mark.parametrize(("rate", "uses"), [(0.001, 6), (0.025, 6), (0.05, 4), (0.1, 2), (0.5, 2)])
def test_a_noise_word_serves_fewer_predictions_at_a_higher_rate(rate, uses):
    settings = Model(name="m", method="word2vec", negative=12, learning_rate=rate).training()
    assert TEAM * 12 / noise_of(np.ones(5), settings).fresh == uses


@pytest.mark.parametrize("count", [2.0, 50.0])
def test_glove_descends_its_weighted_squares(count):
    rows, state = random_rows(2, np.random.default_rng(0)), padded(2, 3)
    state[:, :3] = [[0.3, 1, 1], [-0.1, 1, 1]]
    before, biases = rows.astype(float), state[:, 0].astype(float)

    def loss():
        return min(1, (count / 10) ** 0.75) * (before[0] @ before[1] + biases.sum() - np.log(count)) ** 2 / 2

    cells = np.array([0], np.int32), np.array([1], np.int32), np.array([count], np.float32)
    assert glove.learn(rows, state, cells, 0.05, 10.0, padded(2, DIM)) == pytest.approx(loss(), rel=1e-4)
    np.testing.assert_allclose((before - rows) / 0.05, slopes(loss, before), atol=1e-3)
    np.testing.assert_allclose((biases - state[:, 0]) / 0.05, slopes(loss, biases), atol=1e-3)


def test_language_model_gradients_match_finite_differences_of_bengios_score():
    rng = np.random.default_rng(0)
    net = nnlm.Network(*(rng.normal(0, 0.5, shape) for shape in [(7, 3), (4, 6), (4, 1), (6, 4), (6, 1)]))
    histories, targets, noise, log_odds = (
        np.array([[0, 6], [2, 2]]),
        np.array([1, 3]),
        np.array([3, 5, 5]),
        rng.normal(size=6),
    )

    def loss():
        total = 0
        for history, target in zip(histories, targets):
            y = net.b[:, 0] + net.U @ np.tanh(net.d[:, 0] + net.H @ np.concatenate(net.C[history]))
            real = np.exp(y) / (np.exp(y) + np.exp(log_odds))
            total -= np.log(real[target]) + np.log(1 - real[noise]).sum()
        return total

    value, gradients = nnlm.gradients(net, histories, targets, noise, log_odds)
    assert value == pytest.approx(loss())
    for matrix, (rows, steps) in zip(net, gradients):
        dense = np.zeros_like(matrix)
        np.add.at(dense, rows, steps)
        np.testing.assert_allclose(dense, slopes(loss, matrix), atol=1e-6)


def test_the_updates_are_right_on_a_processor_without_vector_extensions():
    tests = "thesiss_equations or sigmoid or halved_rows"
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    done = call(sys.executable, "-m", "pytest", "-n0", __file__, "-k", tests, env=generic)
    assert re.search("1[34] passed", done.stdout)


@pytest.mark.parametrize("fault", ["no folder", "full disk"])
def test_a_kernel_runs_when_its_cache_cannot_be_written(tmp_path, fault):
    program = "from finvec.training.numerics.compiled import kernel\n@kernel\ndef one(): return 1\n"
    if fault == "no folder":
        (tmp_path / "__pycache__").touch()  # a file, in which not even root can make a folder
    else:
        pytest.importorskip("resource")
        program += "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
    (tmp_path / "main.py").write_text(program + "print(one())", encoding="utf-8")
    homeless = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path / "main.py"))
    assert call(sys.executable, "-B", "main.py", cwd=tmp_path, env=homeless).stdout == "1\n"


def test_an_edit_to_the_row_operations_reaches_a_cached_kernel(tmp_path):
    tmp_path = tmp_path / "room"
    tmp_path.mkdir()
    for name in ("numerics/compiled.py", "fast/rows.py"):
        shutil.copy(Path(finvec.__file__).with_name("training") / name, tmp_path)
    program = "import compiled, rows\n@compiled.kernel\ndef team(): return rows.TEAM\nprint(team())"
    (tmp_path / "main.py").write_text(program, encoding="utf-8")
    assert call(sys.executable, "-B", "main.py", cwd=tmp_path).stdout == "2\n"
    rows = tmp_path / "rows.py"
    rows.write_bytes(rows.read_bytes().replace(b"TEAM = 2", b"TEAM = 8"))
    assert call(sys.executable, "-B", "main.py", cwd=tmp_path).stdout == "8\n"
