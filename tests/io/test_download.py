import gzip
import hashlib
import random
import re
import socket

import pytest
from conftest import publish, workflow

from finvec import FinvecError
from finvec.io.addresses import public
from finvec.io.downloads.files import Checksum, download
from finvec.io.downloads.wikimedia import Mirror, download_dump

CONTENT = random.Random(0).randbytes(300_000)


def fetch(mirror, folder, date="latest"):
    manifest = download_dump(Mirror(mirror.url, "fiwiki"), date, folder)
    return manifest.date, [(folder / name).read_bytes() for name in manifest.files]


def fetch_file(mirror, folder, name="/a.txt", sha256=None):
    download(mirror.url + name, folder / name[1:], sha256 and Checksum("sha256", sha256))
    return (folder / name[1:]).read_bytes()


def test_latest_skips_an_unfinished_dump_and_never_moves(mirror, tmp_path):
    publish(mirror, "20261101", b"older")
    publish(mirror, "20261201", CONTENT)
    publish(mirror, "20261220", b"half", status="in-progress")
    assert fetch(mirror, tmp_path) == ("20261201", [CONTENT])
    publish(mirror, "20261220", b"newer")
    assert fetch(mirror, tmp_path) == ("20261201", [CONTENT])
    assert all(headers["User-Agent"].startswith("finvec/") for _, headers in mirror.requests)


@pytest.mark.parametrize("faults", [["cut", "cut"], ["cut", "ignore range"], [429, 503], ["cut", 500]])
def test_download_survives(mirror, tmp_path, faults):
    path = publish(mirror, "20261201", CONTENT)
    mirror.faults[path] = list(faults)
    assert fetch(mirror, tmp_path)[1] == [CONTENT]
    ranges = [headers.get("Range") for asked, headers in mirror.requests if asked == path]
    assert ranges[1] == ("bytes=150000-" if faults[0] == "cut" else None)


def test_a_later_run_resumes_and_a_damaged_file_is_fetched_anew(mirror, tmp_path):
    path = publish(mirror, "20261201", CONTENT)
    mirror.faults[path] = ["cut", 403]
    with pytest.raises(FinvecError, match=r"403.*FINVEC_CONTACT"):
        fetch(mirror, tmp_path)
    assert fetch(mirror, tmp_path)[1] == [CONTENT]
    assert mirror.requests[-1][1]["Range"] == "bytes=150000-"
    next(tmp_path.glob("*/*.bz2")).write_bytes(b"junk")
    assert fetch(mirror, tmp_path)[1] == [CONTENT]


def test_wrong_checksum_leaves_nothing(mirror, tmp_path):
    mirror.files[publish(mirror, "20261201", CONTENT)] = CONTENT[::-1]
    with pytest.raises(FinvecError, match="checksum"):
        fetch(mirror, tmp_path)
    assert not [*tmp_path.rglob("*.bz2"), *tmp_path.rglob("*.part"), *tmp_path.glob("*.json")]


def test_expired_date_lists_those_that_exist(mirror, tmp_path):
    publish(mirror, "20261201", CONTENT)
    with pytest.raises(FinvecError, match=r"20231001.*seven months.*20261201"):
        fetch(mirror, tmp_path, "20231001")


def test_successor_export_is_found_in_page_order(mirror, tmp_path):
    publish(mirror, "20261201", b"classic")
    parts = {"fiwiki-2027-01-01-p1p99.xml.bz2": b"first", "fiwiki-2027-01-01-p100p200.xml.bz2": b"second"}
    root = "/other/mediawiki_content_current/fiwiki"
    mirror.files |= {f"{root}/2027-01-01/xml/bzip2/{name}": content for name, content in parts.items()}
    sums = "".join(f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in sorted(parts.items()))
    mirror.files[f"{root}/2027-01-01/xml/bzip2/SHA256SUMS"] = sums.encode()
    mirror.files[f"{root}/2027-02-01/xml/bzip2/unfinished.xml.bz2"] = b""
    assert fetch(mirror, tmp_path) == ("20270101", [b"first", b"second"])


@pytest.mark.parametrize("status", [b"", b'{"jobs": {"articlesdump": {"sta', b"{}", b'{"jobs": []}'])
def test_a_status_that_is_still_being_written_does_not_stop_latest(mirror, tmp_path, status):
    publish(mirror, "20261101", CONTENT)
    mirror.files["/fiwiki/20261201/dumpstatus.json"] = status
    assert fetch(mirror, tmp_path) == ("20261101", [CONTENT])


def test_another_servers_refusal_is_not_blamed_on_wikimedia(mirror, tmp_path):
    mirror.files["/a.txt"], mirror.faults["/a.txt"] = CONTENT, [403]
    with pytest.raises(FinvecError, match=r"403.*may be missing") as refusal:
        fetch_file(mirror, tmp_path)
    assert "Wikimedia" not in str(refusal.value)


def test_nobody_listening_points_to_path_and_the_demo(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        corpus = {"name": "c", "wikipedia": "latest", "mirror": f"http://127.0.0.1:{reserved.getsockname()[1]}"}
        stopped = workflow(tmp_path, {"corpora": [corpus]}, "corpora", ok=False).stderr
    assert re.search(r"cannot be reached.*`path:`.*demo", stopped)


def test_a_dump_that_is_done_but_gone_is_passed_over_and_not_pinned(mirror, tmp_path):
    del mirror.files[publish(mirror, "20261201", b"gone")]
    with pytest.raises(FinvecError, match="no finished dump"):
        fetch(mirror, tmp_path)
    assert not (tmp_path / "latest.txt").exists()
    publish(mirror, "20261101", CONTENT)
    assert fetch(mirror, tmp_path) == ("20261101", [CONTENT])
    assert (tmp_path / "latest.txt").read_text() == "20261101\n"


def test_a_resume_that_is_answered_with_a_shorter_range_goes_on(mirror, tmp_path):
    mirror.files["/a.txt"], mirror.faults["/a.txt"] = CONTENT, ["cut", "short range", "short range"]
    assert fetch_file(mirror, tmp_path) == CONTENT


def test_a_file_that_changes_between_two_tries_is_not_spliced(mirror, tmp_path):
    mirror.files["/a.txt"], mirror.faults["/a.txt"] = CONTENT, ["cut", "changed"]
    assert fetch_file(mirror, tmp_path) == CONTENT[::-1] + b"and more"


def test_a_login_page_is_refused_and_not_kept(mirror, tmp_path):
    mirror.files["/a.txt"] = b"\n<!-- portal -->\n<!DOCTYPE HTML>\n<p>Kirjaudu"
    with pytest.raises(FinvecError, match="a web page"):
        fetch_file(mirror, tmp_path)
    mirror.files["/a.txt"] = CONTENT
    assert fetch_file(mirror, tmp_path) == CONTENT


@pytest.mark.parametrize("has_checksum", [True, False])
@pytest.mark.parametrize(("name", "fault"), [("/a.txt", "gzip"), ("/a.gz", "gzip"), ("/a.gz", "called gzip")])
def test_a_server_that_says_gzip_gives_the_same_file(mirror, tmp_path, name, fault, has_checksum):
    content = gzip.compress(CONTENT) if name.endswith(".gz") else CONTENT
    mirror.files[name], mirror.faults[name] = content, [fault]
    assert fetch_file(mirror, tmp_path, name, hashlib.sha256(content).hexdigest() if has_checksum else None) == content


def test_the_first_fetch_gives_the_checksum_of_later_ones(mirror, tmp_path):
    mirror.files["/a.txt"] = CONTENT
    fetch_file(mirror, tmp_path)
    (tmp_path / "a.txt").write_bytes(CONTENT[::-1])
    assert fetch_file(mirror, tmp_path) == CONTENT
    (tmp_path / "a.txt").unlink()
    mirror.files["/a.txt"] = b"other"
    with pytest.raises(FinvecError, match=r"changed since it was first fetched.*a\.txt\.sha256"):
        fetch_file(mirror, tmp_path)


def test_a_contact_may_have_any_letters(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("FINVEC_CONTACT", "Väinö <v@example.org>")
    mirror.files["/a.txt"] = b"a"
    fetch_file(mirror, tmp_path)
    assert mirror.requests[0][1]["User-Agent"].endswith("(V%C3%A4in%C3%B6 <v@example.org>)")


@pytest.mark.parametrize("login", ["", "me:secret@", "secret@", "me:se@cret@", "me:se/cret@"])
@pytest.mark.parametrize("tail", ["", "?token=secret&a=1", "#secret"])
def test_an_address_is_shown_without_its_secrets(login, tail):
    assert public(f"found 'https://{login}host:81/a/b.txt{tail}'.") == "found 'https://host:81/a/b.txt'."
