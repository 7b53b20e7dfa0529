"""The steps of a study. The workflow, the command line and the Python API all run these."""
