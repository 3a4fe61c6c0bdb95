import json

import pytest

from plagcheck.cli import main
from tests.support.essays import essay, stock_essay


def run(tmp_path, capsys, folders, *options):
    for folder, texts in folders.items():
        (tmp_path / folder).mkdir()
        for name, text in texts.items():
            (tmp_path / folder / f"{name}.txt").write_text(text)
    paths = [str(tmp_path / option) if option in folders else option for option in ("class", *options)]
    main(["compare", *paths, "--no-paraphrase"])
    return capsys.readouterr().out


def test_sources_that_the_finals_grew_from_are_drafts_and_one_that_did_not_is_noticed(tmp_path, capsys):
    drafts = {name: essay(name) for name in ("Dina Vogel", "Ada Lund", "Omar Reyes")}
    finals = drafts | {"Omar Reyes": drafts["Dina Vogel"]}
    out = run(tmp_path, capsys, {"class": finals, "week 3": drafts}, "--source", "week 3", "--format", "json")
    report = json.loads(out)
    assert ("Omar Reyes", "Dina Vogel (draft)") in [
        (pair["a"], pair["b"]) for pair in report["pairs"] if pair["flagged"]
    ]
    assert [each["name"] for each in report["submissions"] if "own draft" in str(each["notices"])] == ["Omar Reyes"]


@pytest.mark.parametrize(
    ("options", "why"), [((), "These 6 read alike"), (("--reference-answer", "given"), "with a reference answer")]
)
def test_what_explains_a_likeness_is_printed(tmp_path, capsys, options, why):
    bots = {f"Student {number}": stock_essay(number) for number in range(6)}
    said = " ".join(run(tmp_path, capsys, {"class": bots, "given": {"one": stock_essay("one")}}, *options).split())
    assert "No pair worth a look" in said
    assert why in said
