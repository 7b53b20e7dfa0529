"""Files: whole-or-nothing writes, streams, arrays, downloads, and lists as people save them."""
