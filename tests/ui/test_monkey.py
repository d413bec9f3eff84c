import pytest

from tests.ui.monkey import set_loose
from tests.ui.monkey_scenes import SCENES


@pytest.mark.parametrize("scene", SCENES)
def test_a_monkey_finds_no_crash_and_no_dead_end(scene, tmp_path):
    assert set_loose(SCENES[scene], 1, 40, tmp_path)
