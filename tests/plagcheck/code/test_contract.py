"""What holds of every programming language."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck import compare, read
from plagcheck.code.dialects import DIALECTS
from plagcheck.code.fingerprints import run_hashes
from plagcheck.code.lexing import islands
from plagcheck.code.tokens import KEYWORD, tokenize
from plagcheck.matching.passages import differences
from plagcheck.reading.source import LANGUAGES
from plagcheck.sections import Content
from tests.support.programs import SYNTAXES, code, honest, program, renamed, written

every_language = pytest.mark.parametrize("language", SYNTAXES)
ORIGINAL = program("original")


def test_every_language_that_is_read_is_lexed_and_tested():
    assert set(LANGUAGES.values()) == set(DIALECTS) == set(SYNTAXES)


@every_language
def test_a_file_is_read_as_code_with_its_layout(language, tmp_path):
    path, text = (
        tmp_path / f"work.{SYNTAXES[language].suffix}",
        written(ORIGINAL, language, comments=["déjà vu à Noël"]),
    )
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    document = read(path)
    assert document.text == text
    assert [(part.kind, part.language, part.name) for part in document.sections] == [("code", language, path.name)]


@every_language
def test_comments_and_strings_may_hold_each_others_marks(language):
    syntax = SYNTAXES[language]
    string = syntax.quote + syntax.comment.format("not a comment") + syntax.quote
    comment = syntax.comment.format("""it's not a "string""")
    text = f"a = {string}\n{comment}\nb = c / d {comment}\n"
    found = [(text[start:end].strip(), is_comment) for start, end, is_comment in islands(text, language)]
    assert found == [(string, False), (comment, True), (comment, True)]


@every_language
def test_keywords_are_told_from_names(language):
    text = written(ORIGINAL, language)
    tokens = tokenize([code(text, language)])
    keywords = tokens[tokens.roles == KEYWORD]
    found = {text[start:end].lower() for start, end in zip(keywords.starts, keywords.ends, strict=True)}
    assert found & {"if", "do"}
    assert not found & {"total", "price", "speed"}


@every_language
def test_layout_comments_and_imports_change_no_fingerprint(language):
    plain = written(ORIGINAL, language)
    other = written(ORIGINAL, language, indent="\t", comments=["mine", "all mine"]).replace(" + ", "+")
    other = other.removeprefix(SYNTAXES[language].imports)
    assert run_hashes([code(plain, language)])[0].tolist() == run_hashes([code(other, language)])[0].tolist() != []


@every_language
def test_every_disguise_is_flagged_with_evidence_and_nobody_else_is(language):
    def disguised(functions):
        shuffled = [(name, given, [body[1], body[0], *body[2:]]) for name, given, body in reversed(functions)]
        name, given, body = functions[0]
        pulled = [("helper", given, body[:5]), (name, given, [("assign", given[0], "helper(@k)"), *body[5:]])]
        return {
            "renamed": [renamed(written(functions, language))],
            "reordered": [renamed(written(shuffled, language))],
            "padded": [renamed(written(functions, language, padded=True))],
            "while": [renamed(written(functions, language, with_while=True))],
            "pulled out": [renamed(written([*pulled, *functions[1:]], language))],
            "in other files": [renamed(written([function], language)) for function in functions],
            "broken": [written(functions, language).replace(")", "", 2).replace("}", "", 1) + "\n)) {{ ="],
        }

    texts, planted = honest(language, 6), set()
    for disguise in disguised(ORIGINAL):
        functions = program(disguise)
        texts[f"{disguise} 1"] = code(written(functions, language), language)
        texts[f"{disguise} 2"] = [code(text, language) for text in disguised(functions)[disguise]]
        planted.add((f"{disguise} 1", f"{disguise} 2"))
    flagged = [pair for pair in compare(texts).pairs if pair.flagged]
    assert {(pair.a, pair.b) for pair in flagged} == planted
    assert all(pair.reasons and {passage.kind for passage in pair.passages} == {"code"} for pair in flagged)
    assert next(pair for pair in flagged if pair.a == "renamed 1").evidence.renamings


@every_language
@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from([*"{}();=\"'`#%\n \\$<-é字", "/*", "//", "def f", "for", "x", "x = y + 1;", "12"]), max_size=120
    )
)
def test_any_text_can_be_compared_and_its_offsets_hold(language, pieces):
    text = "".join(pieces) * 2
    texts = {"a": code(text, language), "b": code(text, language), "c": Content.of("")}
    report = compare(texts)
    for pair in report.pairs:
        assert all(0 <= passage.a_start < passage.a_end <= len(text) for passage in pair.passages)
        differences(texts["a"], texts["b"], pair.passages)
    assert all(0 <= span.start < span.end <= len(text) for span in report.texts["a"].set_aside)
