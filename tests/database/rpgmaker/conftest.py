import pytest

from tests.database.project_builder import ProjectBuilder


@pytest.fixture
def project():
    return ProjectBuilder()


@pytest.fixture
def mz_project():
    return ProjectBuilder(mz=True)
