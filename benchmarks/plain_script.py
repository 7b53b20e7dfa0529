"""The peer of the whole workflow: the thesis as a student would script it. Arguments: DUMP PAIRS FOLDER."""

import bz2
import os
import re
import sys
import time
from pathlib import Path
from xml.etree.ElementTree import iterparse

import fasttext
import mwparserfromhell
from gensim.models import Word2Vec

dump, pair_file, folder = map(Path, sys.argv[1:])
tokens = str(folder / "tokens.txt")
cores = os.cpu_count()
start = time.perf_counter()


def done(stage: str) -> None:
    print(f"{time.perf_counter() - start:7.1f} s  {stage}", flush=True)


with bz2.open(dump) as xml, open(tokens, "w", encoding="utf-8") as out:
    for _, page in iterparse(xml):
        if page.tag.endswith("}page"):
            if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None:
                text = mwparserfromhell.parse(page.findtext("{*}revision/{*}text")).strip_code()
                for line in text.lower().splitlines():
                    if words := re.findall(r"[^\W\d_]+", line):
                        print(*words, file=out)
            page.clear()
done("cleaned")

pairs = [row for row in map(str.split, pair_file.read_text(encoding="utf-8").splitlines()) if len(row) == 2]
for dim in (75, 300):
    vectors = Word2Vec(corpus_file=tokens, sg=1, vector_size=dim, window=6, negative=6, min_count=2, workers=cores).wv
    vectors.save(str(folder / f"w2v-{dim}.kv"))
    hits = sum(query in vectors and target in dict(vectors.most_similar(query)) for query, target in pairs)
    done(f"word2vec {dim}: {hits} hits")

    model = fasttext.train_unsupervised(tokens, "skipgram", dim=dim, ws=6, neg=6, minCount=2, thread=cores, verbose=0)
    model.save_model(str(folder / f"ft-{dim}.bin"))
    hits = sum(target in [word for _, word in model.get_nearest_neighbors(query)] for query, target in pairs)
    done(f"fasttext {dim}: {hits} hits")
