"""A class for each rule of the workflow. The scripts, the command line and the Python API all run these."""
