"""The paragraph on the corpora."""

from finvec.config.schema.tokens import TokenOptions
from finvec.report.methods.citing import MethodsWriter, sentence
from finvec.report.names import Names


def _options_in_force(options: TokenOptions) -> list[str]:
    """Keys such as `hyphens_keep`. Those under `[methods.tokens]` are worth a clause."""
    keys = [f"{name}_{str(value).lower()}" for name, value in options]
    if options.tokenized:  # which settles the options that are about single words
        keys = [key for key in keys if key.startswith(("tokenized", "deduplicate", "phrases"))]
    return [*keys, "sampled"] if options.max_words else keys


def describe_corpora(write: MethodsWriter, names: Names) -> str:
    """Each corpus's source and size, and then how text became words, said once for the corpora that share it."""
    corpora, sentences = names.results.corpora, []
    users: dict[str, list[str]] = {}
    for name, stats in corpora.items():
        label = names.results.corpus_label(name)
        sources = [names.source(origin) for origin in stats.sources]
        sizes = {"words": stats.words.kept, "types": stats.types, "count": stats.pages.kept}
        sentences.append(write("corpus", name=label, sources=sources, **sizes))
        where = names.results.study.corpus(name).where
        if where:
            conditions = [f"{key} = {' / '.join(values)}" for key, values in where.items()]
            sentences.append(write("selected", conditions=conditions))
        for key in _options_in_force(stats.options):
            if key in write.names_in("tokens"):
                users.setdefault(key, []).append(label)
    if any(origin.wikipedia for stats in corpora.values() for origin in stats.sources):
        sentences.append(write("wiki_cleaning"))

    clauses: dict[tuple[str, ...], list[str]] = {}
    for key, sharing in users.items():
        clauses.setdefault(tuple(sharing), []).append(write(f"tokens.{key}"))
    for group in sorted(clauses, key=len, reverse=True):
        if len(group) == len(corpora):
            sentences.append(sentence(write.texts.listed(clauses[group])))
        else:
            sentences.append(write("in_corpora", count=len(group), names=list(group), clauses=clauses[group]))
    return " ".join(sentences)
