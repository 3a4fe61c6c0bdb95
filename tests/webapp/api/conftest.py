import pytest

from tests.support.api import Caller


@pytest.fixture
def api(teacher):
    return Caller(teacher)


@pytest.fixture
def ids(scan):
    """Each student's number, and their submission's id."""
    return {int(name.split()[1]): pk for name, pk in scan.assignment.submissions.values_list("name", "pk")}
