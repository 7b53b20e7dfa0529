"""Write the synthetic wiki of the demo."""

from pathlib import Path

from finvec.pipeline.steps.base import Step
from finvec.pipeline.store.cache import Store


class GenerateDemo(Step):
    """Write a small MediaWiki export of synthetic Finnish."""

    seed: int = 1
    """The seed of its sentences."""

    @property
    def title(self) -> str:
        return "write the synthetic wiki of the demo"

    def write(self, folder: Path, store: Store, threads: int) -> None:
        from finvec.demo.wiki import write_wiki

        write_wiki(folder / self.out.name, self.seed)
