"""Which files a folder, glob or archive stands for, and that none is passed over in silence."""

import gzip
import io
import tarfile
import time
import zipfile
from pathlib import Path

import pytest

from finvec import FinvecError
from finvec.config.schema.reading import Reading
from finvec.corpus.extract import extract
from finvec.io.sources import find_files

READ = ["a.txt", "license-plates.txt", "sources/b.txt", "sources_1918.txt"]
SKIPPED = [".DS_Store", "LICENSE", "README_fi.txt", "SOURCES.md", "a.txt.bak", "a.txt~"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*names, folder="."):
    for name in names:
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(name)


def found(*patterns, without=()):
    files, skipped = find_files(patterns, map(Path, without))
    return [file.as_posix() for file in files], sorted(entry.name for entry in skipped)


def packed(kind, members):
    content = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(content, "w") as archive:
            for name, member in members.items():
                archive.writestr(name, member)
    else:
        with tarfile.open(fileobj=content, mode="w:" + kind.partition(".")[2]) as archive:
            for name, member in members.items():
                info = tarfile.TarInfo("./" + name)
                info.size = len(member)
                archive.addfile(info, io.BytesIO(member))
    return content.getvalue()


def read(name, content):
    Path(name).write_bytes(content)
    return extract([Path(name)], Path("articles"), Reading())


@pytest.mark.parametrize("pattern", ["texts", "texts/**"])
def test_a_folder_reports_what_it_skips(pattern):
    write(*READ, *SKIPPED, folder="texts")
    assert found(pattern) == ([f"texts/{name}" for name in READ], SKIPPED)


def test_a_glob_skips_as_a_folder_does_unless_it_asks_for_those_files():
    write("a.txt", "a.txt~", "README.md", "x/README.md")
    assert found("a*") == (["a.txt"], ["a.txt~"])
    assert found("*~", "**/README.md") == (["a.txt~", "README.md", "x/README.md"], [])
    with pytest.raises(FinvecError, match=r"\*\.md: matches no file.*README.md \(a read-me"):
        found("*.md")


def test_links_are_followed_but_bring_no_file_in_twice():
    write("texts/a.txt", "elsewhere/b.txt")
    for link, target in {"linked": "../elsewhere", "loop": ".", "copy.txt": "a.txt", "broken": "gone"}.items():
        Path("texts", link).symlink_to(target)
    assert found("texts") == (["texts/a.txt", "texts/linked/b.txt"], ["broken", "copy.txt", "loop"])
    assert found("texts/**/*.txt") == (["texts/a.txt", "texts/linked/b.txt"], ["copy.txt", "loop"])


@pytest.mark.parametrize("pattern", [".", "**/*.txt", "**", "*", "../work/**/*.txt"])
def test_finvecs_own_output_is_never_taken_in(pattern):
    write("a.txt", "out/x/tokens.txt", "study.txt", "vectors/model.json", "vectors/words.txt", folder="work")
    write("old/results/corpora/a/tokens.txt", folder="work")
    files, skipped = find_files([f"work/{pattern}"], [Path("work/out"), Path("work/study.txt")])
    assert [file.name for file in files] == ["a.txt"]
    assert sorted(entry.name for entry in skipped) == ["old/results", "out", "study.txt", "vectors"]


def test_a_pattern_may_point_into_results():
    write("results/corpora/a/tokens.txt")
    assert found("results/*/*/*.txt", without=["results"]) == (["results/corpora/a/tokens.txt"], [])


def test_skipped_names_are_relative(tmp_path):
    write("x/a.txt", "x/a.txt~")
    assert found(str(tmp_path))[1] == found(str(tmp_path / "*/a*"))[1] == ["x/a.txt~"]


@pytest.mark.parametrize("kind", ["zip", "tar", "tar.gz", "tar.xz"])
def test_an_archive_is_read_as_its_folder_is(kind, caplog):
    members = {name: name.encode() for name in reversed([*READ, *SKIPPED, "__MACOSX/a", "__MACOSX/b"])}
    members["z.csv.gz"] = gzip.compress(b"id,text\n1,packed\n")
    members["zz.zip"] = packed("zip", {"a.txt": b"nested"})
    articles = read(f"secret-name.{kind}", packed(kind, members))
    assert [document.text for document in articles.documents()] == [*READ, "packed", "nested"]
    assert [entry.name for entry in articles.summary.skipped] == sorted([*SKIPPED, "__MACOSX"])
    assert f"secret-name.{kind}: skipped a.txt~" in caplog.text
    assert not any(b"secret-name" in file.read_bytes() for file in articles.folder.iterdir())


@pytest.mark.parametrize(("kind", "length"), [("tar", 1024), ("tar", 1600), ("tar.gz", 100), ("zip", 100)])
def test_a_truncated_archive_is_refused(kind, length):
    with pytest.raises(FinvecError, match=rf"a\.{kind}: .*truncated"):
        read(f"a.{kind}", packed(kind, {"a.txt": b"yksi", "b.txt": b"kaksi " * 50})[:length])


def test_a_compressed_tar_may_be_named_as_a_bare_one():
    assert read("a.tar", packed("tar.gz", {"a.txt": b"yksi"})).summary.pages == {"kept": 1}


def test_an_error_names_the_member():
    with pytest.raises(FinvecError, match=r"a\.zip.x.b\.pdf: .*a PDF file"):
        read("a.zip", packed("zip", {"a.txt": b"yksi", "x/b.pdf": b"%PDF-1.7"}))


@pytest.mark.parametrize("kind", ["zip", "tar.gz"])
def test_an_archives_time_is_in_proportion_to_its_members(kind):
    def seconds(members):
        content = packed(kind, {f"{number}.txt": b"sana" for number in range(members)})
        start = time.process_time()
        assert read(f"a.{kind}", content).summary.pages == {"kept": members}
        return time.process_time() - start

    assert seconds(2000) < 30 * seconds(200)  # the square would make it 100
