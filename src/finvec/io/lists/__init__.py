"""Tables and word lists as people type or export them."""
