"""Run as a script by `typeset`: turns JSON on standard input into a PDF on standard output."""

import os
import resource
import sys
import threading
import time
import unicodedata
from contextlib import suppress
from pathlib import Path

import typst


def compile_pdf(template: str, data: str, fonts: typst.Fonts) -> bytes:
    letters = {c for c in set(data) if unicodedata.category(c).startswith("L")}
    inputs = {"data": data, "fonts": "enough" if _can_draw(letters, fonts, fallback=True) else "missing"}
    return typst.compile(Path(__file__).with_name(template), font_paths=fonts, sys_inputs=inputs)


def fonts_for(text: str) -> typst.Fonts:
    """Listing the computer's fonts takes longer than setting a short PDF, and most texts need only Typst's own."""
    built_in = typst.Fonts(include_system_fonts=False)
    return built_in if _can_draw(set(text), built_in, fallback=False) else typst.Fonts()


def _can_draw(characters: set[str], fonts: typst.Fonts, *, fallback: bool) -> bool:
    """Typst draws a missing character as a box without a word, but refuses to when asked for an archival PDF."""
    probe = f"#set document(date: datetime.today())\n#text(fallback: {str(fallback).lower()}, sys.inputs.unusual)"
    unusual = " ".join(sorted(c for c in characters if c > "\u017f"))
    try:
        typst.compile(probe.encode(), font_paths=fonts, sys_inputs={"unusual": unusual}, pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True


def _confine(memory: int, parent: int) -> None:
    os.nice(10)  # pages come first
    os.environ["RAYON_NUM_THREADS"] = "2"  # each thread's stack counts as memory, and checks need the other cores
    os.environ["RUST_BACKTRACE"] = "0"  # printing one with no memory left hangs
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would hold the texts
    threading.Thread(target=_follow, args=(parent,), daemon=True).start()
    with suppress(ValueError, OSError):  # a stricter limit is in force already, or this is macOS
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))  # unlike RLIMIT_AS, it leaves out mapped fonts


def _follow(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    _confine(*map(int, sys.argv[2:]))
    content = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(compile_pdf(sys.argv[1], content, fonts_for(content)))
