"""The tables of a document, from its marks."""

from collections.abc import Iterable

from plagcheck.sections import Mark, Role

Table = list[list[Mark]]  # rows of cells


def tables_in(marks: Iterable[Mark]) -> list[Table]:
    """A table within a table is read as the text of its cell."""
    tables: list[Table] = []
    table_end = cell_end = -1
    for mark in marks:
        if mark.start < cell_end:
            continue
        if mark.role == Role.TABLE:
            tables.append([])
            table_end = mark.end
        elif mark.role == Role.ROW and mark.start <= table_end:
            tables[-1].append([])
        elif mark.role == Role.CELL and mark.start <= table_end and tables[-1]:
            tables[-1][-1].append(mark)
            cell_end = mark.end
    return [rows for table in tables if (rows := [row for row in table if row])]
