"""The steps of a study, the store that caches their work, and the adapter to Snakemake."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent
"""The folder with the Snakefile: inside an installed wheel, or the checkout."""
SNAKEFILE = str(ROOT / "Snakefile")
CONFIG_FILES = "finvec_config_files"
"""The key of --config in which `finvec run` names the study's config files."""
