"""Tables, which are dropped even where a template stands for their first or last line.

The cleaner cannot see that {{Table end}} holds a |}, so a table's extent is worked out from the lines around it.
Rows are dropped at once. Any other line may be a cell's text or prose after the table: it is kept for now, and taken
back only when a |} shows that it was inside. So a table that is never closed costs no prose.

Lines between two rows are a cell's text, unless they run: a template or a heading, prose, another template. That is
read as one table closed, prose, and another table opened.
"""

from dataclasses import dataclass


@dataclass
class _Table:
    """An open table. Positions are indexes of the kept lines."""

    start: int
    has_first_line: bool
    """Whether its {| was seen. If not, a template opened it, or its rows are strays."""
    possible_end: int | None = None
    """Where the first template or heading since its last row stands."""
    prose_after_end: bool = False
    template_after_prose: bool = False


class OpenTables:
    """The open tables of a page that is read line by line. A table that closes is deleted from `kept`."""

    def __init__(self, kept: list[str]) -> None:
        self._kept = kept
        self._open: list[_Table] = []  # the innermost is last

    def first_line(self) -> None:
        """Note a {|."""
        self._open.append(_Table(len(self._kept), has_first_line=True))

    def row(self) -> None:
        """Note a line that starts with | or !."""
        if not self._open:
            self._open.append(_Table(len(self._kept), has_first_line=False))
        table = self._open[-1]
        if table.template_after_prose:  # so the row is another table's
            del self._kept[table.start : table.possible_end]
            self._open[-1] = _Table(len(self._kept), has_first_line=False)
        else:
            table.possible_end, table.prose_after_end = None, False

    def last_line(self) -> None:
        """Note a |}."""
        self.row()
        del self._kept[self._open.pop().start :]

    def may_close(self) -> None:
        """Note a subheading, or a template at the start of a line."""
        if self._open and self._open[-1].possible_end is None:
            self._open[-1].possible_end = len(self._kept)

    def may_open(self) -> None:
        """Note a template at the end of a line."""
        if self._open and self._open[-1].prose_after_end:
            self._open[-1].template_after_prose = True

    def text(self, is_item: bool, after_break: bool) -> None:
        """Note a line of text, which may be a list item, and may follow an empty line or a heading."""
        if not self._open:
            return
        table = self._open[-1]
        if after_break and not table.has_first_line:
            self._open.pop()
        elif table.possible_end is not None and (after_break or not is_item):
            table.prose_after_end = True  # but a list right between two templates is a cell's list, set in columns

    def close_all(self) -> None:
        """Note a main heading, which no table reaches across."""
        self._open.clear()
