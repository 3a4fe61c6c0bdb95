"""A likeness that something explains is shown, and is no flag."""

import json
from dataclasses import replace

import pytest

from plagcheck.checks import assembly
from plagcheck.reports.data import to_json
from tests.support.checks import add_work, check, essay
from webapp.scans.exports.stored import whole_check


@pytest.fixture
def partners(monkeypatch):
    compare = assembly.compare

    def explained(*args, **options):
        report = compare(*args, **options)
        return replace(report, pairs=[pair.set_apart("partners") if pair.flagged else pair for pair in report.pairs])

    monkeypatch.setattr(assembly, "compare", explained)


def test_it_is_on_the_report_and_in_the_export_but_in_no_queue(partners, assignment, client, teacher):
    client.force_login(teacher)
    add_work(assignment, {"Ann": essay(1), "Bo": essay(1), "Cy": essay(2)})
    scan = check(assignment)
    assert (scan.flagged_count, assignment.cases.count()) == (0, 0)
    assert "allowed to work together" in client.get(assignment.get_absolute_url()).text
    first = json.loads(to_json(whole_check(scan, printed=False)))["pairs"][0]
    assert (first["a"], first["b"], first["flagged"], first["apart"]) == ("Ann", "Bo", False, "partners")
    assert first["passages"]
