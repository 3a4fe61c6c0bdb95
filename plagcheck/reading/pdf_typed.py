"""What was typed onto a PDF page, into form fields and text boxes. It is no part of the page's text layer."""

from collections.abc import Callable, Iterator
from ctypes import c_ushort
from functools import partial
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from plagcheck.reading.draft import Draft
from plagcheck.reading.pdf_objects import Box

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_WITH_TEXT = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


def typed_on(page: pdfium.PdfPage, draft: Draft) -> Iterator[tuple[str, Box]]:
    """Values, and not how they are drawn: a field may show only the start of a long answer, or nothing until opened."""
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, box = raw.FPDFPage_GetAnnot(page, number), raw.FS_RECTF()
        text, flags = _text(annotation, page.formenv).strip(), raw.FPDFAnnot_GetFlags(annotation)
        raw.FPDFAnnot_GetRect(annotation, box)
        raw.FPDFPage_CloseAnnot(annotation)
        if text and (flags & _UNSEEN or box.left == box.right or box.bottom == box.top):
            draft.hidden.append(text)
        elif text:
            yield text, (box.left, box.bottom, box.right, box.top)


def _text(annotation: Any, form: Any) -> str:
    kind, entry = raw.FPDFAnnot_GetSubtype(annotation), partial(raw.FPDFAnnot_GetStringValue, annotation)
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return _string(partial(entry, b"Contents"))
    if kind != raw.FPDF_ANNOT_WIDGET:
        return ""
    if form and raw.FPDFAnnot_GetFormFieldType(form, annotation) in _WITH_TEXT:
        return _string(partial(raw.FPDFAnnot_GetFormFieldValue, form, annotation))
    # Merging or printing a file can keep its fields and lose the form that listed them.
    return _string(partial(entry, b"V")) if _string(partial(entry, b"FT")) in ("Tx", "Ch") else ""


def _string(get: Callable[[Any, int], int]) -> str:
    size = get(None, 0)
    units = (c_ushort * (size // 2))()
    get(units, size)
    return bytes(units).decode("utf-16-le", "replace").rstrip("\0")
