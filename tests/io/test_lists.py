import contextlib
import datetime

import openpyxl
import pytest
from conftest import SHARED, needs_shared
from hypothesis import given, settings
from hypothesis import strategies as st

from finvec import FinvecError
from finvec.apps.align import read_word_list
from finvec.evaluation.tests.read import read_test

PAIRS = [["koira", "kissa"], ["nan", "null"], ["no", "yö"]]


def read(folder, content, name="a.csv", encoding="utf-8", **options):
    (folder / name).write_bytes(content.encode(encoding))
    return read_test([folder / name], "a", **options)


def rows(test):
    return [
        [word.lower() for word in item.words + item.targets] + [item.score] * (item.score is not None)
        for item in test.items
    ]


@pytest.mark.parametrize(
    "content",
    [
        "koira   kissa\n\n# huomio\nnan null\nno\työ",
        "\ufeffSana;Synonyymi\r\nKoira;Kissa\r\n;\r\nnan;null\r\nno;yö\r\n",
        'Omat parit 2026,,\n,,\n,Word 1,Word 2\n,"koira","kissa"\n,nan,null\n,no,yo\u0308\n',
        "Omat parit\nquery target\nkoira kissa\nnan null\nno yö\n",
        "Parit\n\nsana\tsana\nkoira\t\tkissa\nnan  null\nno\työ\t\n",
        "Omat parit;\nkoira;kissa\nnan;null\nno;yö\n",
        "sana2;sana1\nkissa;koira\nnull;nan\nyö;no\n",
        "query,vastakohta\nkoira,kissa\nnan,null\nno,yö\n",
        "sep=;\nid;target;query;huom\n1;kissa;koira;hyvä\n2;null;nan\n3;yö;no;\n",
        "“koira” “kissa”\n'nan' 'null'\nno\xa0yö\n",
        "Sana;Pari\nkoira;kissa\nnan;null\nno;yö\n",
        "Sana;Kaveri\nkoira;kissa\nnan;null\nno;yö\n",
        "Pari;Sana\nkissa;koira\nnull;nan\nyö;no\n",
        "pair,word1,word2\n1,koira,kissa\n2,nan,null\n3,no,yö\n",
        "Omat parit;2026\nSana;Pari\nkoira;kissa\nnan;null\nno;yö\n",
        "sana;synonyymi;mistä;laatija\nkoira;kissa;x;y\nnan;null;x;y\nno;yö;x;y\n",
        "term_a,term_b\nkoira,kissa\nnan,null\nno,yö\n",
        ",0,1\n0,koira,kissa\n1,nan,null\n2,no,yö\n",
        "query,target,frequency\nkoira,kissa,12\nnan,null,3\nno,yö,7\n",
        "word1,word2,pos,relation\nkoira,kissa,N,near\nnan,null,N,far\nno,yö,N,far\n",
        "#,word1,word2,count\n1,koira,kissa,5\n2,nan,null,2\n3,no,yö,9\n",
        "1. koira - kissa\n2. nan - null  # huomio\n3. no - yö\n",
        "q1;koira;kissa;subst.\nq2;nan;null;adj.\nq3;no;yö;subst.\n",
        "Omat parit\nkoira\tkissa\nnan\tnull\nno\työ\n",
        "| sana | synonyymi |\n|---|---|\n| koira | kissa |\n| nan | null |\n| no | yö |\n",
        'sana;synonyymi;huom\rkoira;kissa;"kaksi\nriviä"\rnan;null\rno;yö\r',
    ],
)
def test_pairs_as_people_save_them(tmp_path, content):
    assert rows(read(tmp_path, content)) == PAIRS


@pytest.mark.parametrize(
    "content",
    [
        "a x 1.5\ne y 2\n",
        "a x 1,5\ne y 2\n",
        "Otsikko\nsana1;sana2;pisteet\na;x;1,5\ne;y;2\n",
        'score,word1,word2\n"1,5",a,x\n2,e,y\n',
    ],
)
def test_scores_with_either_decimal_mark(tmp_path, content):
    assert rows(read(tmp_path, content)) == [["a", "x", 1.5], ["e", "y", 2]]


@pytest.mark.parametrize(
    "content",
    [
        "pair_id,word1,word2,avg_score\n1,koira,kissa,7.5\n2,koira,talo,1\n3,yö,talo,3\n",
        "1;koira;kissa;7,5\n2;koira;talo;1\n3;yö;talo;3\n",
        "koira\tkissa\tV\t7.5\tSYNONYMS\nkoira\ttalo\tV\t1\tHYPER/HYPONYMS\nyö\ttalo\tV\t3\tNONE\n",
        "eka;toka;lukema\nkoira;kissa;7,5\nkoira;talo;1\nyö;talo;3\n",
        "sana1;sana2;arvio 1;arvio 2;keskiarvo\nkoira;kissa;7;8;7,5\nkoira;talo;1;1;1\nyö;talo;2;4;3\n",
        "w1,w2,Anna,Ben,Yhteinen\nkoira,kissa,7,8,7.5\nkoira,talo,1,1,1\nyö,talo,2,4,3\n",
        "koira kissa 7.5 7 8\nkoira talo 1 1 1\nyö talo 3 2 4\n",
        "word1 word2 POS SimLex999 conc(w1) SD(SimLex)\nkoira kissa N 7.5 1.1 2\nkoira talo N 1 4 1\nyö talo N 3 2 1\n",
        "Word 1,Word 2,Human (mean),1,2\nkoira,kissa,7.5,7,9\nkoira,talo,1,1,2\nyö,talo,3,2,5\n",
        "word1,freq1,word2,freq2,rating\nkoira,9,kissa,8,7.5\nkoira,9,talo,4,1\nyö,2,talo,4,3\n",
        "101,koira,kissa,7.5\n205,koira,talo,1\n150,yö,talo,3\n",
        "Word 1 Word 2 Score\nkoira kissa 7.5\nkoira talo 1\nyö talo 3\n",
        "7.5 koira kissa\n1 koira talo\n3 yö talo\n",
    ],
)
def test_the_score_is_found_among_other_columns(tmp_path, content):
    assert rows(read(tmp_path, content)) == [["koira", "kissa", 7.5], ["koira", "talo", 1], ["yö", "talo", 3]]


@pytest.mark.parametrize(
    "content",
    [
        "sana;synonyymi 1;synonyymi 2;synonyymi 3\nkoira;hauva;rakki;piski\nkissa;kisu;mirri;\nyö;ilta;;\n",
        "word,option 1,option 2,option 3\nkoira,hauva,rakki,piski\nkissa,kisu,,mirri\nyö,ilta\n",
        "sana;synonyymit\nkoira;hauva;rakki;piski\nkissa;kisu;mirri\nyö;ilta\n",
        "koira;hauva;rakki;piski\nkissa;kisu;mirri\nyö;ilta\n",
        "koira\thauva/rakki/piski\nkissa\tkisu / mirri\nyö\tilta\n",
        "koira;hauva, rakki, piski\nkissa;kisu,mirri\nyö;ilta\n",
        'koira,"hauva, rakki, piski"\nkissa,kisu;mirri\nyö,ilta\n',
        "koira hauva, rakki, piski\nkissa kisu,mirri\nyö ilta\n",
        "koira hauva;rakki;piski\nkissa kisu;mirri\nyö ilta\n",
        '"koira"\t"hauva\nrakki\npiski"\nkissa\tkisu|mirri\nyö\tilta\n',
        "koira: hauva, rakki, piski\nkissa: kisu, mirri\nyö: ilta\n",
    ],
)
def test_a_query_may_have_several_targets(tmp_path, content):
    test = read(tmp_path, content, "a.txt")
    assert test.task == "pairs"
    assert [(*item.words, item.targets) for item in test.items] == [
        ("koira", ["hauva", "rakki", "piski"]),
        ("kissa", ["kisu", "mirri"]),
        ("yö", ["ilta"]),
    ]


def test_a_word_list_gives_every_pair(tmp_path):
    (tmp_path / "a.tsv").write_text("dog\tkoira/hauva\ncat\tkissa\n")
    assert read_word_list(tmp_path / "a.tsv") == [("dog", "koira"), ("dog", "hauva"), ("cat", "kissa")]


@pytest.mark.parametrize(
    "content",
    [
        "mies nainen isä äiti/emo\n",
        "1\tmies\tnainen/neito\tisä\täiti/emo\n",
        "mies : nainen :: isä : äiti/emo\n",
        "category,a,b,c,d\nall,mies,nainen,isä,äiti/emo\n",
        "answer 1,answer 2,word1,word2,word3\näiti,emo,mies,nainen,isä\n",
    ],
)
def test_an_analogy_may_have_several_answers(tmp_path, content):
    test = read(tmp_path, content)
    assert (test.task, *test.items[0][:3]) == ("analogy", "all", ["mies", "nainen", "isä"], ["äiti", "emo"])


def test_pairs_are_crossed_into_analogies_as_in_bats(tmp_path):
    test = read(tmp_path, "mies\tnainen/neito\nisä\täiti\n", task="analogy")
    assert [(item.words, item.targets) for item in test.items] == [
        (["mies", "nainen", "isä"], ["äiti"]),
        (["isä", "äiti", "mies"], ["nainen", "neito"]),
    ]
    with pytest.raises(FinvecError, match="limit is 250,000"):
        read(tmp_path, "x y\n" * 501, task="analogy")


@pytest.mark.parametrize(
    ("content", "options", "first"),
    [
        ("sana1;sana2;Anna;Ben\nx;y;1,5;2\nx;z;3;5\n", "--task similarity --columns 1,2,4", ["x", "y", 2]),
        ("w1,w2,r1,r2,r3\nx,y,1,2,3\nx,z,4,4,4\ny,z,7,8,9\n", "--task similarity --columns 1,2,3", ["x", "y", 1]),
        ("word1,word2,mean_rating_n20\nx,y,1.5\n", "--task similarity --columns 1,2,3", ["x", "y", 1.5]),
        ("word1,word2,rater1,mean_n20\nx,y,1,1.5\n", "--task similarity --columns 1,2,4", ["x", "y", 1.5]),
        ("word1,word2,logfreq\nx,y,5.5\n", "--task pairs --columns 1,2", ["x", "y"]),
        ("prime,target,mean_rt\nx,y,555.5\n", "--task pairs --columns 1,2", ["x", "y"]),
        ("x y 120\nx z 33\n", "--task pairs --columns 1,2", ["x", "y"]),
        ("query,target,weight\nx,y,0.5\nx,z,2\n", "--task similarity --columns 1,2,3", ["x", "y", 0.5]),
        ("eläin koira kissa 7.5\nasia talo yö 2\n", "--task similarity --columns 2,3,4", ["koira", "kissa", 7.5]),
        ("17,x,y,2\n4,x,z,3\n", "--task similarity --columns 2,3,4", ["x", "y", 2]),
        ("x;y;z\ny;z;w\n", "--task pairs --columns 1,2,3", ["x", "y", "z"]),
        ("x y z w 1\ny z w x 5\n", "--task analogy --columns 1,2,3,4", ["x", "y", "z", "w"]),
        ("x;y\nx;z;w\ny;z\n", "--task pairs --columns 1,2,3", ["x", "y"]),
    ],
)
def test_several_readings_stop_with_options_that_work(tmp_path, content, options, first):
    with pytest.raises(FinvecError, match=options):
        read(tmp_path, content)
    _, task, _, columns = options.split()
    assert rows(read(tmp_path, content, task=task, columns=columns.split(",")))[0] == first


@pytest.mark.parametrize("first", ["Helsinki;Suomi", "termi;naapuri"])
def test_columns_settle_whether_a_doubtful_first_row_is_a_header(tmp_path, first):
    content = f"{first}\nkoira;kissa\ntalo;yö\n"
    with pytest.raises(FinvecError, match=r"a\.csv:1: .*may be a header"):
        read(tmp_path, content)
    assert len(read(tmp_path, content, columns=["1", "2"]).items) == 3
    assert rows(read(tmp_path, content, columns=first.split(";")[::-1])) == [["kissa", "koira"], ["yö", "talo"]]


def test_the_reading_is_reported(tmp_path):
    test = read(tmp_path, "n;x;y;Anna;Ben\n1;koira;kissa;1;2\n", columns=["X", "3", "ben"])
    assert rows(test) == [["koira", "kissa", 2]]
    assert test.notes[-1] == (
        "a.csv: read as scored pairs: 'x' and 'y', with the score in 'Ben'. Columns not used: 'n', 'Anna'."
    )


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("word1,wrd2", "no column is named 'wrd2'. Did you mean 'word2'"),
        ("1,9", "names column 9"),
        ("1,word1", "twice"),
        ("1", "a row is two words"),
        ("1,2,3,4", "a row is two words"),
    ],
)
def test_wrong_columns_are_refused(tmp_path, columns, message):
    with pytest.raises(FinvecError, match=message):
        read(tmp_path, "word1,word2,r1,r2\nx,y,1,2\n", columns=columns.split(","))


def test_the_files_of_a_test_have_one_task(tmp_path):
    (tmp_path / "a.txt").write_text("x y z w\n")
    (tmp_path / "b.txt").write_text("x y\nz w\n")
    with pytest.raises(FinvecError, match=r"b\.txt: its task is pairs, but that of a\.txt is analogy"):
        read_test(sorted(tmp_path.iterdir()), "a")


def test_an_intrusion_test_takes_one_column(tmp_path):
    (tmp_path / "a.csv").write_text("nimi;lkm\nkoira;1\nkissa;5\nhiiri;2\n")
    (tmp_path / "b.csv").write_text("nimi;lkm\nauto;1\njuna;5\nlaiva;2\n")
    files = sorted(tmp_path.iterdir())
    with pytest.raises(FinvecError, match=r"a\.csv:1: expected one word"):
        read_test(files, "a", "intrusion")
    assert set(read_test(files, "a", "intrusion", columns=["nimi"]).items[0].words[:3]) == {"koira", "kissa", "hiiri"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_excels_encodings(tmp_path, encoding):
    assert rows(read(tmp_path, "yö;šakki\r\nsää;åland\r\n", encoding=encoding)) == [["yö", "šakki"], ["sää", "åland"]]


@pytest.mark.parametrize("content", ["yö;sää\n".encode() + b"y\xf6;x\n", "x;y\n".encode("utf-16-le"), b"\x81\xe4;x\n"])
def test_text_in_no_one_encoding_is_refused(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(FinvecError, match=r"a\.csv: not text in one encoding"):
        read_test([tmp_path / "a.csv"], "a")


def test_skipped_rows_are_reported_and_sections_set_n(tmp_path):
    test = read(tmp_path, "Minun omat parini\nquery target\n---> SYNONYM pairs\nx y\n: Eläimet\nx z\n")
    assert test.notes == [
        "a.csv:1: skipped the title 'Minun omat parini'.",
        "a.csv:2: skipped the header 'query target'.",
        "a.csv: read as pairs: the query in 'query', its targets in 'target'.",
    ]
    assert {section: test.top_of(section) for section in test.sections()} == {"synonym": 5, "eläimet": 10}


def test_a_first_row_that_could_be_words_is_an_item(tmp_path):
    assert rows(read(tmp_path, "sana lause\nx y\n"))[0] == ["sana", "lause"]
    assert rows(read(tmp_path, "sana vastaus 7\nx y 2\n"))[0] == ["sana", "vastaus", 7]
    assert rows(read(tmp_path, "a b\nc d\n"))[0] == ["a", "b"]


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Otsikko"], [], ["sana1", "sana2", "arvo"], ["koira", "kissa", 1.5]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert rows(read_test([tmp_path / "a.xlsx"], "a")) == [["koira", "kissa", 1.5]]
    book.active.append(["järvi", "suo", datetime.datetime(2026, 8, 1)])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(FinvecError, match=r"a\.xlsx:5: .*date"):
        read_test([tmp_path / "a.xlsx"], "a")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x y\nx y z\nx z\n", ":2: expected two words"),
        ("x;y\nx;\nx;z\n", ":2: expected two words"),
        ("x;y;1\nx;z;1.elo\n", ":2: expected a score, found '1.elo'.*date"),
        ("x y 1\nx z nan\nx v 2\n", ":2: expected a score"),
        ("x,y,1,5\nx,z,2,5\n", ":1: .*(?s:.*)decimal comma"),
        ("Omat hienot parit\nx y\nx z\n", ":1: .*title"),
        ("x 1\ny 2\n", ":1: expected two words before the score"),
        ("query\ttarget\tnote\nx\t\tz\n", ":2: expected two words"),
        ("x y nan\nx z 1\nx v 2\n", ":1: expected a score"),
        ("x y z w\nx y z\nx z y w\n", ":2: expected four words"),
        ("word1,word2,score\nx,y,1,5\n", ":2: .*under 3 column names"),
        ('x;"y\nx;z\nz;w"\n', ":1: a quotation mark"),
        ("x y\nx z 3\ny z\n", ":2: expected two words, found"),
        ("x y\nx z a\ny z\n", ":2: expected two words, found"),
        ("1 koira\n2 kissa\n", ":1: expected two words"),
        ("query,target\n", "no test items"),
        ("# tyhjä\n", "no test items"),
    ],
)
def test_what_is_ambiguous_names_the_line(tmp_path, content, message):
    with pytest.raises(FinvecError, match=f"a.csv.*{message}"):
        read(tmp_path, content)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.sampled_from([2, 4]).flatmap(
        lambda n: st.lists(st.lists(st.text("xyzäö", min_size=1), min_size=n, max_size=n), min_size=1)
    ),
    st.sampled_from([" ", "\t", ";", ",", ", "]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_any_words_come_back(tmp_path_factory, table, separator, newline):
    assert rows(read(tmp_path_factory.mktemp("list"), newline.join(map(separator.join, table)))) == table


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(["", "x", "Y", "N", "1", "2,5", "sana", "score", "target", "#", '"', "/", "-"]))),
    st.sampled_from(" \t;,"),
    st.sampled_from([None, "pairs", "similarity", "analogy"]),
    st.sampled_from([None, None, ["1", "2"], ["sana", "2", "3"]]),
)
def test_any_table_gives_whole_items_or_a_message(tmp_path_factory, table, separator, task, columns):
    with contextlib.suppress(FinvecError):
        test = read(tmp_path_factory.mktemp("list"), "\n".join(map(separator.join, table)), task=task, columns=columns)
        assert test.task == (task or test.task)
        for item in test.items:
            assert len(item.words) == {"pairs": 1, "similarity": 2, "analogy": 3}[test.task]
            assert all(item.words + item.targets)
            assert bool(item.targets) == (item.score is None)


@needs_shared
def test_the_published_files():
    folder = SHARED / "data/eval"
    thesis = read_test([SHARED / "data/thesis/evaluation.txt"], "thesis")
    assert [item.section for item in thesis.items] == ["synonym"] * 71 + ["semantic"] * 125
    assert ["järvi", "suo", 1.8] in rows(
        read_test([folder / "finsemevl/FinSemEvl/FinnSim/FinnSim_judgment_scores.csv"], "finnsim")
    )
    assert len(read_test([folder / "Vulic-2020-2244.tsv"], "multisimlex").items) == 1888
    assert len(read_test(sorted(folder.glob("finsemevl/*/analogy/*")), "analogy").items) == 1037
    words = {"dev": set(), "test": set()}
    for item in read_test([folder / "wn-wikt-fin.tab"], "wiktionary").items:
        words[item.section].update(item.words + item.targets)
    assert not words["dev"] & (words["test"] | {word for row in rows(thesis) for word in row})
    assert min(map(len, words.values())) > 5000


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("src_word,tgt_word\nkoira,hauva\n", ["koira", "hauva"]),
        (",query,target\n0,koira,hauva\n7,yö,ilta\n", ["koira", "hauva"]),
        ("# word1\tword2\tfrequency\nkoira\thauva\t17\nyö\tilta\t2\n", ["koira", "hauva"]),
        ("question,answer,wrong_answer_1,distractor\nkoira,hauva,auto,yö\n", ["koira", "hauva"]),
        ("fi koira en dog\nfi kissa en cat\n", ["koira", "dog"]),
        ("word,synonyms\nkoira,\"['hauva', 'rakki']\"\n", ["koira", "hauva", "rakki"]),
        ("word1,word2,relation_score\nkoira,hauva,7.5\n", ["koira", "hauva", 7.5]),
        ("word1,word2,rater1,rater2,avg (n=2)\nkoira,hauva,7,8,7.5\n", ["koira", "hauva", 7.5]),
        ("sana1,sana2,samankaltaisuus 0-10,arvioijia\nkoira,hauva,7.5,11\n", ["koira", "hauva", 7.5]),
        ("mies nainen isä äiti\nmies nainen ori tamma\nmies nainen eno täti\n", ["mies", "nainen", "isä", "äiti"]),
        ("mies nainen isä äiti\nmies nainen isä emo\nmies nainen eno täti\n", ["mies", "nainen", "isä", "äiti"]),
        ("word,synonym_1,synonym_2,synonym_3\nkoira,hauva,NA,-\nyö,ilta,hämärä,pimeä\n", ["koira", "hauva"]),
        ("yö yöt työ työt\nyö yön työ työn\nyö yötä työ työtä\n", ["yö", "yöt", "työ", "työt"]),
    ],
)
def test_exports_from_other_tools(tmp_path, content, first):
    assert rows(read(tmp_path, content))[0] == first


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sana;merkitys\nkoira;hauva\n", "may be a header"),
        ("maa;pääkaupunki\nSuomi;Helsinki\nNorja;Oslo\n", "may be a header"),
        ("oma lista;muu lista\nkoira;hauva\nyö;ilta\n", "may be a header"),
        ("nimi;selite\n" + "".join(f"{letter}la;x\n" for letter in "aeiouyäö"), "may be a header"),
        ("word1,word2,distance\nkoira,hauva,0.5\n", "2 ways"),
        ("sana;synonyymi;käännös\nkoira;hauva;dog\n", "3 ways"),
        ("word1,word2,word1_lemma,word2_lemma\nyön,illan,yö,ilta\n", "--task pairs --columns 1,2 "),
        ("eläin koira hauva rakki\neläin kissa kisu mirri\neläin lehmä ammu nauta\n", "5 ways"),
        ("word1,word2,word3,word4,outlier\nkoira,kissa,hiiri,auto,auto\n", "odd one out"),
    ],
)
def test_a_sign_of_another_reading_stops_the_run(tmp_path, content, message):
    with pytest.raises(FinvecError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("content", ["koira hauva rakki piski\n", "koira hauva 12\nyö ilta 3\n"])
def test_a_reading_by_convention_names_the_alternative(tmp_path, content):
    assert read(tmp_path, content).notes[-1].endswith("set `task: pairs`.")
    assert rows(read(tmp_path, content, task="pairs"))[0][:2] == ["koira", "hauva"]
