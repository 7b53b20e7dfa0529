"""The sections of the page. Each module makes one from the `ReportContent`, and `page.SECTIONS` puts them in order."""
