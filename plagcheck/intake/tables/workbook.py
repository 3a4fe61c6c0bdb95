"""Run as a script by `sheets`: prints a workbook's visible sheets as JSON, or the name of what is wrong with it."""

import json
import sys
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum


def sheets(path: Path, most_characters: int) -> dict[str, list[list[str]]]:
    with path.open("rb") as content:
        workbook = CalamineWorkbook.from_filelike(content)
    found: dict[str, list[list[str]]] = {}
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            found[sheet.name] = []
            for cells in workbook.get_sheet_by_name(sheet.name).to_python():
                row = [str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell) for cell in cells]
                if any(map(str.strip, row)):
                    found[sheet.name].append(row)
                    most_characters -= sum(map(len, row)) + len(row)
                if most_characters < 0:
                    raise MemoryError
    return found


def main(path: str, memory_mb: str, most_characters: str) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (int(memory_mb) << 20,) * 2)
    try:
        print(json.dumps(sheets(Path(path), int(most_characters))))
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise MemoryError from None
        print(json.dumps("password" if isinstance(error, PasswordError) else "damaged"))


if __name__ == "__main__":
    main(*sys.argv[1:])
