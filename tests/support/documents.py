"""Small files of every format, made from text with a blank line between paragraphs. Each builder returns bytes."""

import io
import json
import random
import struct
import textwrap
import zipfile
from html import escape

OFFICE = "http://schemas.openxmlformats.org"
LINKS = f"{OFFICE}/officeDocument/2006/relationships"
WORD = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:r="{LINKS}" xmlns:a="{OFFICE}/drawingml/2006/main" '
    f'xmlns:mc="{OFFICE}/markup-compatibility/2006" xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing"'
)
ODF = "urn:oasis:names:tc:opendocument:xmlns"
LINES_ON_A_PAGE = 40


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _paragraphs(text):
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n") if paragraph.strip()]


def _links(links):
    """Links are (kind, target); the id of each is its target."""
    rows = (
        f'<Relationship Id="{to}" Type="{kind if "/" in kind else f"{LINKS}/{kind}"}" Target="{to}"/>'
        for kind, to in links
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{"".join(rows)}</Relationships>'


def _office(main, content_type, members, author="", last_editor=""):
    properties = f"{OFFICE}/package/2006/relationships/metadata/core-properties"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>'
            f'<Override PartName="/{main}" '
            f'ContentType="application/vnd.openxmlformats-officedocument.{content_type}.main+xml"/></Types>',
            "_rels/.rels": _links([("officeDocument", main), (properties, "docProps/core.xml")]),
            "docProps/core.xml": f'<cp:coreProperties xmlns:cp="{OFFICE}/package/2006/metadata/core-properties" '
            f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>{escape(author)}</dc:creator>'
            f"<cp:lastModifiedBy>{escape(last_editor)}</cp:lastModifiedBy></cp:coreProperties>",
            **members,
        }
    )


def run(text, properties="", session=""):
    start = f'<w:r w:rsidR="{session}">' if session else "<w:r>"
    return f'{start}<w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def docx_from_xml(body, parts=(), author="", last_editor=""):
    """`parts` are (kind of link, name, content)."""
    members = {
        "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": _links((kind, name) for kind, name, _ in parts),
        **{f"word/{name}": content for _, name, content in parts},
    }
    return _office("word/document.xml", "wordprocessingml.document", members, author, last_editor)


def docx(text, author="", last_editor="", sessions=(), images=(), hidden=""):
    """`sessions` are ids such as "00A1B2C3"; `images` are the bytes of pictures; `hidden` is added in white."""
    body = [run(paragraph) for paragraph in _paragraphs(text)]
    body += [run(" ", session=session) for session in sessions]
    body += [run(hidden, '<w:color w:val="FFFFFF"/>')] * bool(hidden)
    parts = [("image", f"media/{number}.png", image) for number, image in enumerate(images)]
    body += [f'<w:r><w:drawing><a:blip r:embed="{name}"/></w:drawing></w:r>' for _, name, _ in parts]
    return docx_from_xml("".join(f"<w:p>{runs}</w:p>" for runs in body), parts, author, last_editor)


def pptx(text):
    """A slide for each paragraph. The parts are numbered backwards, as after slides were moved."""
    spaces = f'xmlns:p="{OFFICE}/presentationml/2006/main" xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:r="{LINKS}"'
    slides = {
        f"slides/slide{999 - number}.xml": f"<p:sld {spaces}><p:cSld><p:spTree><p:sp><p:txBody>"
        f"<a:p><a:r><a:t>{escape(paragraph)}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>"
        for number, paragraph in enumerate(_paragraphs(text))
    }
    order = "".join(f'<p:sldId id="{256 + number}" r:id="{name}"/>' for number, name in enumerate(slides))
    members = {
        "ppt/presentation.xml": f"<p:presentation {spaces}><p:sldIdLst>{order}</p:sldIdLst></p:presentation>",
        "ppt/_rels/presentation.xml.rels": _links(("slide", name) for name in sorted(slides)),
        **{f"ppt/{name}": slides[name] for name in sorted(slides)},
    }
    return _office("ppt/presentation.xml", "presentationml.presentation", members)


def odt_from_xml(body, styles="", manifest=""):
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "text", "style", "table", "manifest"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}>{manifest}</manifest:manifest>",
            "content.xml": f'<office:document-content {spaces} xmlns:fo="{ODF}:xsl-fo-compatible:1.0">'
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:text>{body}</office:text></office:body></office:document-content>",
        }
    )


def odt(text):
    return odt_from_xml("".join(f"<text:p>{escape(paragraph)}</text:p>" for paragraph in _paragraphs(text)))


def rtf(text):
    def encode(paragraph):
        units = (unit for (unit,) in struct.iter_unpack("<h", paragraph.encode("utf-16-le")))
        return "".join(chr(unit) if 0 < unit < 128 and chr(unit) not in "\\{}" else f"\\u{unit}?" for unit in units)

    return (r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}" + "\\par\n".join(map(encode, _paragraphs(text))) + "}").encode()


def html(text):
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in _paragraphs(text))
    return f'<!DOCTYPE html><meta charset="utf-8"><title>Essay</title><style>p {{margin: 0}}</style>{body}'.encode()


def ipynb(text):
    outputs = [{"output_type": "stream", "text": ["printed"]}]
    cells = [{"cell_type": "code", "source": [paragraph], "outputs": outputs} for paragraph in _paragraphs(text)]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1).encode()


def _varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)


def _field(number, value):
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    return _varint(number << 3 | 2) + _varint(len(value)) + value


def pages(text, deleted=None):
    """`deleted` is the start and end of a tracked deletion."""
    import cramjam

    storage = _field(1, 0) + _field(3, "\n".join(_paragraphs(text)).encode())
    if deleted:
        start, end = _field(1, deleted[0]) + _field(2, _field(1, 7)), _field(1, deleted[1])
        storage += _field(22, _field(1, start) + _field(1, end))
    header = _field(1, 1) + _field(2, _field(1, 2001) + _field(3, len(storage)))
    block = bytes(cramjam.snappy.compress_raw(_varint(len(header)) + header + storage))
    return zipped({"Index/Document.iwa": b"\0" + len(block).to_bytes(3, "little") + block})


def ole(streams):
    """An OLE container. Streams are padded to 4,096 bytes or more, which spares it a table for small ones."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, sibling, child, start, size):
        label = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", label, len(label), kind, 1, free, sibling, child, start, size)

    table, directory, body = [end], entry("Root Entry", 5, free, 1, end, 0), b""
    for number, name in enumerate(sorted(streams, key=len), 1):
        count = max(8, -(-len(streams[name]) // 512))
        directory += entry(name, 2, number + 1 if number < len(streams) else free, free, len(table), count * 512)
        table += [*range(len(table) + 1, len(table) + count), end]
        body += streams[name].ljust(count * 512, b"\0")
    own = range(len(table), len(table) + len(table) // 127 + 1)  # the sectors that hold the table itself
    table += [0xFFFFFFFD] * len(own)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x8I", 62, 3, 0xFFFE, 9, 6, len(own), 0, 0, 4096, end, 0, end, 0
    )
    header += struct.pack(f"<{len(own)}I", *own)
    packed_table = struct.pack(f"<{len(table)}I", *table).ljust(512 * len(own), b"\xff")
    return header.ljust(512, b"\xff") + directory.ljust(512, b"\0") + body + packed_table


def doc(text, locked=False):
    """Word 97: a header, the text as one piece, and a table that says where that piece is."""
    characters = ("\r".join(_paragraphs(text)) + "\r").encode("utf-16-le")
    count = len(characters) // 2
    pieces = b"\x02" + struct.pack("<IIIHIH", 16, 0, count, 0, 1024, 0)
    header = bytearray(1024)
    struct.pack_into("<HH6xH", header, 0, 0xA5EC, 193, 0x1200 | 0x100 * locked)
    for offset, value in ((32, 14), (62, 22), (76, count), (152, 93), (422, len(pieces))):
        struct.pack_into("<I", header, offset, value)
    return ole({"WordDocument": bytes(header) + characters, "1Table": pieces})


def locked_docx():
    return ole({"EncryptionInfo": b"", "EncryptedPackage": random.Random(0).randbytes(4096)})


def pdf_text(text, x=72, y=720, size=11, before=""):
    """Operators that draw one line. `before` are operators to come first, such as "1 g" for white."""
    return f"q {before} BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET Q\n"


def pdf_from_operators(contents, author="", page_entries=""):
    """A Letter page for each string of operators. They may use the font /F and the grey picture /Picture."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(contents)}/Kids[{' '.join(f'{6 + 2 * n} 0 R' for n in range(len(contents)))}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        f"<</Author <feff{author.encode('utf-16-be').hex()}>>>",
        "<</Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8/Length 1>>stream\n0\nendstream",
    ]
    for content in contents:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{page_entries}/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F 3 0 R>>/XObject<</Picture 5 0 R>>>>>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    file, index = "%PDF-1.7\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 4 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    return (file + index + trailer).encode()


def pdf(text, author="", hidden=""):
    """With a running header and page numbers. `hidden` is added in white. Other scripts than Latin go to typeset()."""
    if text.encode("cp1252", "ignore").decode("cp1252") != text:
        return typeset(text)
    lines = [line for paragraph in _paragraphs(text) for line in [*textwrap.wrap(paragraph, 85), ""]]
    contents = []
    for start in range(0, max(len(lines) - 1, 1), LINES_ON_A_PAGE):
        page = lines[start : start + LINES_ON_A_PAGE]
        body = "".join(pdf_text(line, y=710 - 16 * row) for row, line in enumerate(page) if line)
        number = len(contents) + 1
        contents.append(pdf_text(f"Essay {number}", y=750) + body + pdf_text(str(number), x=300, y=36) if body else "")
    contents[0] += pdf_text(hidden, y=60, before="1 g") * bool(hidden)
    return pdf_from_operators(contents, author)


def typeset(text, rules="", **options):
    """A PDF by a real typesetter. `rules` are Typst's, such as "#set page(columns: 2)"."""
    import typst

    source = f"{rules}\n#for paragraph in json(bytes(sys.inputs.text)) {{ par(paragraph) }}"
    return typst.compile(source.encode(), sys_inputs={"text": json.dumps(_paragraphs(text))}, **options)


def _picture(text):
    import pypdfium2

    return pypdfium2.PdfDocument(pdf(text))[0].render(scale=2, grayscale=True).to_pil()


def _saved(picture, kind, **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def photo(text, kind="PNG", turn=0):
    """A picture of the first page."""
    return _saved(_picture(text).rotate(turn, expand=True), kind)


def scan(text):
    """A PDF that holds only a picture of the first page."""
    return _saved(_picture(text), "PDF", resolution=144)


def figure(seed=0):
    """A small PNG, different for each seed, that is large enough to count as evidence."""
    from PIL import Image

    return _saved(Image.frombytes("L", (64, 64), random.Random(seed).randbytes(4096)), "PNG")
