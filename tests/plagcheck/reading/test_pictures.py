"""An essay that was pasted in as a picture is read, or the teacher is told that it was not."""

import base64
import io
from importlib.resources import files

import pillow_heif
import pytest
import typst
from PIL import Image

from plagcheck.reading import read
from tests.support import documents
from tests.support.essays import essay
from tests.support.reading import ESSAY, needs_tesseract, parse

TYPED = essay("typed", 70)
LOG = "\n\n".join(
    f"user@lab:~/task{n}$ gcc -O2 -o out{n} main{n}.c && ./out{n} --size={n}00 > run_{n}.log" for n in range(9)
)


def in_word(picture):
    return documents.docx(TYPED, images=[picture])


def in_pdf(picture):
    source = f"{TYPED}\n\n#image(bytes(json(bytes(sys.inputs.picture))), width: 90%)"
    return typst.compile(source.encode(), sys_inputs={"picture": str(list(picture))})


def in_html(picture):
    return f'<p>{TYPED}</p><img src="data:image/png;base64,{base64.b64encode(picture).decode()}">'.encode()


@needs_tesseract
@pytest.mark.parametrize("build", [in_word, in_pdf])
def test_a_picture_of_prose_is_read_after_the_typed_text(build):
    document = parse(build(documents.photo(ESSAY)))
    assert document.text.split()[:70] == TYPED.split()
    assert "the baker was on one side and his oven on the other" in document.text
    assert [notice.code for notice in document.notices] == ["reading.ocr"]


@pytest.mark.parametrize("build", [in_word, in_pdf, in_html])
@pytest.mark.parametrize("turn", [0, 3, 90])
def test_without_ocr_the_picture_is_reported(build, turn, monkeypatch):
    monkeypatch.setenv("PLAGCHECK_OCR", "off")
    document = parse(build(documents.photo(ESSAY, turn=turn)))
    assert [notice.code for notice in document.notices] == ["reading.pictures_need_ocr"]


@needs_tesseract
def test_a_screenshot_of_a_terminal_is_reported_and_not_compared():
    document = parse(in_word(documents.photo(LOG)))
    assert (document.text, [notice.code for notice in document.notices]) == (TYPED, ["reading.pictures_not_compared"])


@pytest.mark.parametrize("picture", [documents.figure(), documents.photo("Figure 1"), b"\x89PNG\r\n broken"], ids=len)
def test_other_pictures_are_passed_over(picture):
    document = parse(in_word(picture))
    assert (document.text, document.notices) == (TYPED, ())


@pytest.mark.parametrize("name", ["china.jpg", "flower.jpg"])
def test_a_photograph_is_not_taken_for_text(name):
    assert parse(in_word((files("sklearn.datasets.images") / name).read_bytes())).notices == ()


@needs_tesseract
def test_a_phones_heic_photo_is_read(tmp_path):
    page = Image.open(io.BytesIO(documents.photo(ESSAY))).crop((0, 100, 1224, 600))
    pillow_heif.from_pillow(page.convert("RGB")).save(tmp_path / "IMG_0001.HEIC", enc_params={"preset": "ultrafast"})
    assert "the baker was on one side" in read(tmp_path / "IMG_0001.HEIC").text
