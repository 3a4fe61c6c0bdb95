import hashlib
import io
import random
import stat
import struct
import tracemalloc
import unicodedata
import zipfile
import zlib

import inflate64
import pytest

from plagcheck.intake.collect import collect
from plagcheck.intake.members import DEFLATE64
from plagcheck.intake.results import Entry
from plagcheck.reading import Limits
from tests.support import documents
from tests.support.downloads import handed_in, zip_of

MB = 1024 * 1024


def refusals(intake):
    return {file.origin: file.refusal for s in intake.submissions for file in s.files if file.refusal}


def readable(intake):
    return [file.origin for s in intake.submissions for file in s.files if not file.refusal]


def patched(archive, offset, value, form="<H"):
    """With one field of the first member's entry in the index changed."""
    data = bytearray(archive)
    struct.pack_into(form, data, archive.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


def test_originals_are_kept_byte_for_byte_and_a_document_is_not_unpacked(upload):
    content = documents.docx("Some words")
    (file,) = upload({"all": zip_of({"Mira.zip": content})}).submissions[0].files
    assert (file.path.read_bytes(), file.size) == (content, len(content))
    assert file.sha256 == hashlib.sha256(content).hexdigest()


def test_a_members_path_is_never_used_on_disk(upload, tmp_path):
    names = ["../../outside.txt", f"{tmp_path}/absolute.txt", "..\\..\\windows.txt", "x" * 5000, "a/" * 3000 + "deep"]
    intake = upload({"all.zip": zip_of(dict.fromkeys(names, "x"))})
    assert [file.path.parent for s in intake.submissions for file in s.files] == [tmp_path / "workspace"] * 5
    assert not list(tmp_path.rglob("*.txt"))
    assert all(len(s.key) <= 200 and len(s.name) <= 200 for s in intake.submissions)


def test_a_macs_names_are_shown_as_the_student_typed_them(upload):
    archive = zip_of({unicodedata.normalize("NFD", "José Núñez.txt"): "x"})
    unflagged = patched(archive[:6] + b"\0\0" + archive[8:], 8, 0)
    assert upload({"a.zip": unflagged}).submissions[0].name == "José Núñez"


def test_names_lose_control_characters(upload):
    assert upload(["Mira\x1b[2J\u202e\n\udc80Okafor.txt"]).submissions[0].name == "Mira [2J Okafor"


def test_litter_is_skipped(upload):
    litter = ["~$essay.docx", "Thumbs.db", "desktop.ini", "._essay.docx", ".git/config"]
    assert handed_in(upload(["Mira.txt", *litter])) == [("Mira", ["Mira.txt"])]


def test_a_pages_document_saved_as_a_folder_is_one_file(upload):
    bundle = {"Mira.pages/Index.zip": zip_of({"Index/Document.iwa": "x"}), "Mira.pages/preview.jpg": "x"}
    assert handed_in(upload(bundle | {"Wei.txt": "x"})) == [("Mira", ["Mira.pages"]), ("Wei", ["Wei.txt"])]


def symlink():
    member = zipfile.ZipInfo("bad.txt")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zip_of([(member, "elsewhere")])


def packed_by(method, packed, content):
    """A ZIP whose member is `packed`, and says that it unpacks to `content`."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("bad.txt", packed)
        member = archive.getinfo("bad.txt")
        member.compress_type, member.file_size, member.CRC = method, len(content), zlib.crc32(content)
    return out.getvalue()


def pack(method, content):
    packer = inflate64.Deflater() if method == DEFLATE64 else zipfile._get_compressor(method)
    return (packer.deflate if method == DEFLATE64 else packer.compress)(content) + packer.flush()


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, DEFLATE64])
def test_other_compression_methods_are_read_within_the_declared_size(upload, method):
    def only_file(packed, content):
        return upload({"a.zip": packed_by(method, packed, content)}).submissions[0].files[0]

    content = random.Random(0).randbytes(50_000) * 2 + bytes(2 * MB)  # the repeat is out of plain Deflate's reach
    packed = pack(method, content)
    assert only_file(packed, content).path.read_bytes() == content
    assert only_file(packed, content[:100]).size == 100
    assert only_file(pack(method, b""), b"").path.read_bytes() == b""
    for broken in (packed[: len(packed) // 2], packed[:3], b"\xff" * 50, packed[:500] + b"oops" + packed[504:]):
        assert "damaged" in only_file(broken, content).refusal


BAD_ZIPS = {
    "password": patched(zip_of({"bad.txt": "x"}), 8, 1),
    "damaged or incomplete": patched(zip_of({"bad.txt": "x"}), 16, 0, "<I"),
    "not downloaded to its end": zip_of({"bad.txt": "x"})[:-30],
    "empty": zip_of({}),
    "link": symlink(),
    "unknown format": packed_by(98, b"x", b"x"),
    "too large": zip_of({"bad.txt": bytes(2 * MB)}),
    "nested too deeply": zip_of({"3.zip": zip_of({"4.zip": zip_of({"bad.txt": "x"})})}),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_costs_only_its_owner(upload, cause):
    members = {"Mira_1_assignsubmission_file/a.zip": BAD_ZIPS[cause], "Wei_2_assignsubmission_file/a.txt": "x"}
    mira, wei = upload({"all.zip": zip_of(members)}, limits=Limits(file_mb=1)).submissions
    assert cause in mira.files[0].refusal
    assert not wei.files[0].refusal


def test_a_member_that_lies_about_its_size_is_not_unpacked(upload, tmp_path):
    intake = upload({"a.zip": patched(zip_of({"bomb.txt": bytes(20 * MB), "b.txt": "x"}), 24, 100, "<I")})
    assert "damaged" in refusals(intake)["a.zip/bomb.txt"]
    assert sum(path.stat().st_size for path in (tmp_path / "workspace").iterdir()) < 200


def test_a_large_member_is_streamed(tmp_path):
    (tmp_path / "a.zip").write_bytes(zip_of({"inner.zip": zip_of({"a.txt": bytes(30 * MB)}, zipfile.ZIP_STORED)}))
    tracemalloc.start()
    intake = collect([Entry("a.zip", tmp_path / "a.zip")], tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert intake.submissions[0].files[0].size == 30 * MB
    assert peak < 10 * MB


def test_an_inner_zip_may_be_larger_than_one_file(upload):
    inner = zip_of({f"{name}.txt": bytes(MB) for name in "ab"}, zipfile.ZIP_STORED)
    assert len(readable(upload({"a.zip": zip_of({"inner.zip": inner})}, limits=Limits(file_mb=1)))) == 2


def test_one_students_zip_cannot_use_up_the_limits_of_the_class(upload):
    for greedy, limits in (
        ({f"{n}.txt": bytes(MB // 2) for n in range(4)}, Limits(unpacked_mb=1)),
        ({f"{n}.txt": "x" for n in range(9)}, Limits(files=10)),
    ):
        intake = upload({"all.zip": zip_of({"Anna/a.zip": zip_of(greedy), "Zoe/z.txt": bytes(1000)})}, limits=limits)
        assert "all.zip/Zoe/z.txt" in readable(intake)
        assert {"too large" in reason for reason in refusals(intake).values()} == {True}


@pytest.mark.parametrize("limits", [Limits(files=2), Limits(upload_mb=1), Limits(file_mb=1)])
def test_a_loose_file_past_a_limit_is_refused_by_name(upload, limits):
    intake = upload({"a.txt": "x", "b.txt": "x", "c.txt": bytes(MB + 1)}, limits=limits)
    assert readable(intake) == ["a.txt", "b.txt"]
    assert "too large" in refusals(intake)["c.txt"]


def test_an_enormous_index_is_not_loaded(upload):
    archive = zip_of({f"{n}{'x' * 60_000}": "" for n in range(40)})
    assert "limit is 100 files" in refusals(upload({"a.zip": archive}, limits=Limits(files=100)))["a.zip"]


def test_a_file_that_is_gone_is_listed(tmp_path):
    assert "could not be opened" in refusals(collect([Entry("a.txt", tmp_path / "gone")], tmp_path))["a.txt"]
