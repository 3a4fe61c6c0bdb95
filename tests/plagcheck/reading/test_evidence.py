import pytest

from plagcheck.reading import EvidenceIndex, FileEvidence, FileFacts

SHARED = FileFacts("abc", 1, "Mira Okafor", "Mira Okafor", ("00A1B2C3", "00D4E5F6"), ("figure",))


def between(a, b, others=(), templates=(), class_size=30):
    files = [a, b, *others]
    files += [FileFacts(str(number)) for number in range(class_size - len(files))]
    return EvidenceIndex({key: [facts] for key, facts in enumerate(files)}, templates).between(0, 1)


@pytest.mark.parametrize("class_size", [2, 3, 30, 1000])
def test_everything_that_only_the_pair_shares(class_size):
    assert between(SHARED, SHARED, class_size=class_size) == [
        FileEvidence("identical file"),
        FileEvidence("same person", person="Mira Okafor", roles="author and last editor"),
        FileEvidence("editing sessions", 2),
        FileEvidence("images"),
    ]


def test_strangers_and_unknown_facts_share_nothing():
    assert between(SHARED, FileFacts("def", 1, "Jon Berg")) == between(FileFacts(), FileFacts()) == []


def test_what_the_template_has_is_left_out():
    assert between(SHARED, SHARED, templates=[SHARED]) == []


def test_what_much_of_the_class_has_is_left_out_but_a_ring_is_not():
    assert between(SHARED, SHARED, others=[SHARED] * 8) == between(SHARED, SHARED, [SHARED], class_size=3) == []
    assert between(SHARED, SHARED, others=[SHARED] * 2) == between(SHARED, SHARED)


@pytest.mark.parametrize(
    "name", ["User", "Microsoft Office User", "Usuario de Windows", "HP", "admin2", "Un-named", "python-docx", " ", "-"]
)
def test_generic_authors_are_left_out(name):
    assert between(FileFacts(author=name), FileFacts(author=name)) == []


@pytest.mark.parametrize("name", ["Ana de Souza", "s1234567", "李明"])
def test_one_persons_file_saved_by_another(name):
    [evidence] = between(FileFacts(author=name), FileFacts(author="Jon Berg", last_editor=name.upper()))
    assert evidence.describe() == (
        f"The files name the same person ({name}) as the author of one and the last editor of the other."
    )


def test_names_can_be_hidden_and_evidence_kept():
    found = between(SHARED, SHARED)
    assert any("Mira" in evidence.describe() for evidence in found)
    for evidence in found:
        assert "Mira" not in evidence.describe(show_names=False)
        assert FileEvidence.from_dict(evidence.as_dict()) == evidence
