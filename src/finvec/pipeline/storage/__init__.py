"""The results folder: where things are, what each place holds, and how it is filled and freed."""
