import pytest

from tui_battle.database.checks import check
from tui_battle.database.model.motions import lead_ms, phrases_of, resolve_motion

STEP = "steps = [{ beat = true }]\n"


@pytest.mark.parametrize(
    ("text", "field", "cause"),
    [
        ("", "steps", "needs at least one step"),
        ('like = "m"', "like", "never leads to a motion"),
        ('like = "nothing"', "like", "no motion is called 'nothing'"),
        ('steps = [{ who = "helpr" }]', "steps[0].who", "did you mean 'helper'"),
        ('steps = [{ pose = "wind_up" }]', "steps[0].pose", "did you mean 'windup'"),
        ('steps = [{ to = "neer" }]', "steps[0].to", "did you mean 'near'"),
        ('steps = [{ to = "head" }]', "steps[0].to", "its own head"),
        ('steps = [{ glow = "red" }]', "steps[0].glow", "not a colour"),
        ("steps = [{ ms = 9000 }]", "steps[0].ms", "from 0 to 5,000"),
        ("steps = [{ ms = 5000 }]\npace = 0.25", "steps", "takes 20,000 ms"),
        ("steps = [{ beat = true }, { beat = true, together = true }]", "steps", "two beats"),
        (STEP + "again = [{ beat = true }, {}]", "again", "one beat, in its last step"),
        (STEP + "fumble = [{ beat = true }]", "fumble", "can't have a beat"),
        (STEP + 'props = { rock = "ada" }', "props.rock", "no step moves it"),
        (STEP + 'props = { user = "ada" }', "props.user", "name of a fighter"),
    ],
)
def test_a_motion_that_cannot_be_played_is_reported_with_its_field_and_cause(pack, text, field, cause):
    fault = pack.fault(f"[motions.m]\n{text}")
    assert (fault.entry, fault.field) == ("motions.m", field)
    assert cause in fault.message


@pytest.mark.parametrize(
    ("pose", "cause"),
    [
        ("windup = {}", "changes nothing"),
        ("windup = { move = [{ at = [5, 0], size = [2, 2], by = [1, 0] }] }", "no part of the drawing"),
        ('windup = { draw = [{ at = [0, 0], pixels = "z_" }] }', "no colour for 'z'"),
        ('windup = { recolour = { k = "z" } }', "no colour for 'z'"),
        ("juggle = { lean = 1 }", "unknown pose"),
    ],
)
def test_changes_that_make_no_pose_are_reported(pack, pose, cause):
    assert cause in pack.fault(f'[sprites.s]\nlike = "ada"\nposes.{pose}').message


def test_a_pose_may_be_invented_for_a_motion(pack):
    text = (
        '[sprites.s]\nlike = "ada"\nposes.juggle = { lean = 1 }\n[motions.m]\nsteps = [{ pose = "juggle" }]'
    )
    assert list(pack.load(text).art.sprites["s"].poses) == ["juggle"]


def test_check_names_a_missing_motion_and_a_missing_prop(pack):
    pack.write("""
        [skills.attack]
        damage = 1
        motion = "lobb"
        [motions.lob]
        props = { missile = "slim" }
        steps = [{ who = "missile" }]
    """)
    messages = "\n".join(fault.message for fault in check("pack").faults)
    assert "no motion is called 'lobb'; did you mean 'lob'?" in messages
    assert "no sprite is called 'slim'; did you mean 'slime'?" in messages


def test_a_motion_is_cut_at_its_beats_and_one_like_it_keeps_its_steps(pack):
    art = pack.load("""
        [motions.pair]
        steps = [
          { ms = 300 }, { ms = 900, who = "target" }, { ms = 200, delay = 50, together = true, beat = true },
          { ms = 400, beat = true }, { ms = 100 },
        ]
        [motions.quick]
        like = "pair"
        pace = 2
    """).art
    quick = resolve_motion(art.motions, "quick")
    phrases = phrases_of(quick)
    assert quick.pace == 2
    assert [lead_ms(phrases.blow(number)) for number in range(3)] == [550, 400, 400]
    assert len(phrases.ending) == 1
