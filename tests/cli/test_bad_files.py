import json

import pytest

pytest.importorskip("termios")
from tests.campaign.walking import PACK
from tests.cli.fuzzing import KINDS, command, try_case


@pytest.mark.parametrize("kind", KINDS)
def test_a_spoilt_file_brings_no_crash_hang_or_escape_code(kind, tmp_path):
    for seed in range(3):
        assert try_case(kind, seed, tmp_path / str(seed))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"troop": "nobody"}, "the troop 'nobody'"),
        ({"roll": 7.0}, "`roll`"),
        ({"enemy_hp": 1e300}, "`enemy_hp` is too large"),
        ({"party": {"members": [{"actor": "\x1b[2J"}]}}, r"the actor '\x1b[2J'"),
        ({"party": {"members": [{"actor": "ada", "level": 500}]}}, "a level"),
        ({"party": {"members": [{"actor": "ada", "growth": [1]}]}}, "`growth`"),
        ({"party": {"members": [{"actor": "ada"}] * 2}}, "twice"),
        ({"party": {"members": [{"actor": "ada"}], "bag": {"tonic": -1}}}, "less than none"),
    ],
)
def test_a_replay_that_no_game_could_have_written_is_refused_with_the_cause(change, cause, tmp_path):
    path = tmp_path / "replay.json"
    command("sim", PACK, "--troop=one", "--replay=0", "--record", path)
    replay = json.loads(path.read_bytes())
    replay["setup"] |= change
    path.write_text(json.dumps(replay))

    status, message = command("replay", path, "--verify")

    assert status == 1 and "damaged" in message and cause in message
