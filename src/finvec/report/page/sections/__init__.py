"""The sections of the page. Each module makes one from the `Material`, and `page.SECTIONS` puts them in order."""
