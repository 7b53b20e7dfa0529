"""Word lists and tests as people type or export them. One rule holds throughout: a list is read only if exactly one
way to read it fits the whole file. If several fit, the user is shown them, and chooses with `task` and `columns`.

1. `sheets` makes rows of cells. It asks if both spaces and another mark could separate them.
2. `headers` takes the title and the header off the top. It asks if the first row could be a header or an item.
3. `columns` tells what each column holds: by its name (`column_names`) where that is known, or else by its cells.
4. `choices` lists the ways to fill a task's row from those columns. It asks if there are several.

Whatever is skipped or left unused is named in a note.
"""
