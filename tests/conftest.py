import gzip
import hashlib
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pytest
import yaml
from pipeline.small_study import STUDY, TEXT
from playwright.sync_api import sync_playwright

from finvec.config.schema.models import Model
from finvec.config.schema.reading import Reading
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.extract import extract
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.corpus.tokens.tokenize import tokenize
from finvec.demo.wiki import write_wiki
from finvec.training.finish import finish_model
from finvec.training.run import train_model
from finvec.training.task import TrainingTask
from finvec.vectors import model_folder
from finvec.vectors.model import Vectors

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
HOSTILE = "<img/src=x/onerror=window.hacked=1></script>"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real data is not beside the checkout")


def call(*command, cwd=None, ok=True, **options):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", **options)
    assert (done.returncode == 0) == ok, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def finvec(*arguments, **options):
    return call(sys.executable, "-m", "finvec", *arguments, **options)


def workflow_command(folder, config, *arguments):
    (folder / "study.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return [sys.executable, "-m", "finvec", "run", *arguments, "--configfile", "study.yaml"]


def workflow(folder, config, *arguments, **options):
    return call(*workflow_command(folder, config, *arguments), cwd=folder, **options)


def copy_project(folder):
    """A copy of finvec for a test to edit. Returns the environment in which Python imports that copy."""
    for name in ("src", "configs", "profiles", "scripts", "workflow"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, folder)
    return os.environ | {"PYTHONPATH": str(folder / "src")}


def steps(done):
    """The steps that a run did, as it named them."""
    return [line[2:] for line in done.stderr.splitlines() if line.startswith("- ")]


def trained(done):
    return [step.removeprefix("train ") for step in steps(done) if step.startswith("train ")]


def times(folder, pattern):
    return {path: path.stat().st_mtime_ns for path in folder.glob(pattern)}


def dump_xml(*texts, language="fi"):
    pages = "".join(
        f"<page><title>Sivu {n}</title><ns>0</ns><id>{n}</id><revision><text>{escape(text)}</text></revision></page>\n"
        for n, text in enumerate(texts, 1)
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}">\n{pages}</mediawiki>\n'


def make_corpus(folder, files, reading=None, **options):
    articles = extract(files, folder / "articles", Reading(**(reading or {})))
    tokenize([articles], folder / "corpus", "fi", TokenOptions(**options))
    return folder / "corpus"


def make_model(corpus, folder, threads=1, **settings):
    model, corpus = Model(name="m", **settings), TokenizedCorpus(corpus)
    parts = []
    for at, training in enumerate(model.parts()):
        part = folder.with_name(f"{folder.name}.{at}")
        model_folder.save(train_model(TrainingTask(corpus, training, threads, part / "scratch", "m")), part)
        shutil.rmtree(part / "scratch")
        parts.append(Vectors.load(part))
    vectors = finish_model(parts, model.postprocessing(), corpus)
    vectors.about = vectors.about.model_copy(update={"name": folder.name})
    model_folder.save(vectors, folder)
    return folder


def write_vectors(path, vectors):
    lines = [f"{word} {' '.join(map(str, row))}" for word, row in vectors.items()]
    path.write_text(f"{len(lines)} {len(next(iter(vectors.values())))}\n" + "\n".join(lines) + "\n", encoding="utf-8")
    return path


def random_vectors(count, dim, seed=0):
    """Words of letters only, with random vectors."""
    words = ["".join(chr(ord("a") + int(digit)) for digit in f"{number:04}") for number in range(count)]
    return dict(zip(words, np.random.default_rng(seed).standard_normal((count, dim)).astype(np.float32)))


@pytest.fixture(scope="session")
def demo_wiki(tmp_path_factory):
    path = tmp_path_factory.mktemp("wiki") / "wiki.xml.bz2"
    write_wiki(path, 1)
    return path


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, demo_wiki):
    return make_corpus(tmp_path_factory.mktemp("corpus"), [demo_wiki])


@pytest.fixture(scope="session")
def word_model(tmp_path_factory, corpus):
    return make_model(corpus, tmp_path_factory.mktemp("models") / "words", method="word2vec", dim=24)


@pytest.fixture(scope="session")
def subword_model(tmp_path_factory, corpus):
    folder = tmp_path_factory.mktemp("models") / "subwords"
    return make_model(corpus, folder, method="fasttext", dim=24, buckets=30_000, sample=1e-3)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A phone's screen. The page must raise no error, load nothing from elsewhere, and fit the screen."""
    page, errors, requests = browser.new_page(viewport={"width": 380, "height": 800}), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    assert not errors and page.evaluate("window.hacked") is None
    assert all(url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:")) for url in requests)
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


class Mirror(http.server.BaseHTTPRequestHandler):
    """Serves `server.files`. Each request for a path first uses up one of `server.faults[path]`."""

    def do_GET(self):
        server = self.server
        server.requests.append((self.path, dict(self.headers)))
        fault = server.faults[self.path].pop(0) if server.faults.get(self.path) else None
        body = server.files.get(self.path)
        below = {path[len(self.path) :].split("/")[0] for path in server.files if path.startswith(self.path)}
        if self.path.endswith("/") and below:
            body = "".join(f'<a href="{name}/">{name}</a>' for name in below).encode()
        if body is None or isinstance(fault, int):
            self.send_response(fault or 404)
            self.send_header("Retry-After", "1" if fault == 429 else "0")
            self.end_headers()
            return
        start = 0 if fault == "ignore range" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        if fault == "gzip":
            body = gzip.compress(body)
        if fault == "changed":
            body = server.files[self.path] = body[::-1] + b"and more"
        end = (start + len(body)) // 2 if fault == "short range" else len(body)
        self.send_response(206 if start else 200)
        self.send_header("Content-Range", f"bytes {start}-{end - 1}/{len(body)}")
        self.send_header("Content-Length", str(end - start))
        if fault in ("gzip", "called gzip"):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body[start : (start + end) // 2 if fault == "cut" else end])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.files, server.faults, server.requests = {}, {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def publish(mirror, date, content, status="done", wiki="fiwiki"):
    name = f"{wiki}-{date}-pages-articles.xml.bz2"
    files = {name: {"sha1": hashlib.sha1(content).hexdigest(), "size": len(content)}}
    jobs = {"other": {"status": "done"}, "articlesdumprecombine": {"status": status, "files": files}}
    mirror.files[f"/{wiki}/{date}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
    mirror.files[f"/{wiki}/{date}/{name}"] = content
    return f"/{wiki}/{date}/{name}"


@pytest.fixture(scope="session")
def finished_study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    (folder / "a.txt").write_text(TEXT)
    (folder / "pairs.txt").write_text("koira kissa\nauto juna\n")
    workflow(folder, STUDY)
    return folder


@pytest.fixture
def study_copy(finished_study, tmp_path):
    """A finished study as a colleague would get it: with new times, and without Snakemake's own folder."""
    ignored = shutil.ignore_patterns(".snakemake")
    return shutil.copytree(finished_study, tmp_path / "my työ", ignore=ignored, copy_function=shutil.copyfile)
