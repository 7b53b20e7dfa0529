"""What the Snakefile and its scripts need: which jobs a study has, and how one is run."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent
"""The folder with the Snakefile: inside an installed wheel, or the checkout."""
CONFIG_FILES = "finvec_config_files"
"""The key of --config in which `finvec run` names the study's config files."""
