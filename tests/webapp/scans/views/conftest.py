import pytest


@pytest.fixture
def client(client, teacher):
    client.force_login(teacher)
    return client
