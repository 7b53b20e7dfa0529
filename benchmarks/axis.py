"""The correlation of `axis` with people's ratings of valence and arousal (Söderholm et al. 2013)."""

from pathlib import Path

import pandas as pd
import typer
from scipy.stats import pearsonr

import finvec
from finvec.apps.word_lists import parse_poles
from finvec.vectors.lookup import TOO_RARE

POLES = {
    "valence": """huono:hyvä, suru:ilo, viha:rakkaus, ruma:kaunis, kamala:ihana, tuska:nautinto,
        epämiellyttävä:miellyttävä, onneton:onnellinen""",
    "arousal": """rauhallinen:kiihkeä, tyyni:raju, lepo:taistelu, rauha:kiihko, uninen:kiihtynyt, tylsä:jännittävä,
        hiljainen:hurja, levollinen:levoton""",
}
"""These were fixed before any score was seen. Changing them to raise the correlation would make it meaningless."""


def main(model: Path, ratings: Path) -> None:
    """RATINGS has the columns word, valence and arousal. Words that are poles are left out."""
    vectors, rated = finvec.load(model), pd.read_csv(ratings, sep="\t")
    for scale, text in POLES.items():
        poles = parse_poles(text)
        others = rated[~rated["word"].isin([word for pair in poles for word in pair])]

        def place(pairs: list[tuple[str, str]], others: pd.DataFrame = others) -> pd.DataFrame:
            return others.merge(vectors.axis(pairs, others["word"], warn=False)).dropna(subset="score")

        table = place(poles)
        is_common = table["count"].fillna(0) >= TOO_RARE
        for name, rows in {"all": table, "common": table[is_common], "rare": table[~is_common]}.items():
            found = pearsonr(rows["score"], rows[scale])
            low, high = found.confidence_interval()
            print(f"{scale}, {name}: r = {found.statistic:.2f} [{low:.2f}, {high:.2f}], {len(rows)} of {len(others)}")
        alone = [rows["score"].corr(rows[scale]) for rows in (place([pair]) for pair in poles)]
        print(f"{scale}, one pair: r from {min(alone):.2f} to {max(alone):.2f}")


if __name__ == "__main__":
    typer.run(main)
