import pytest

from tests.battle.casts import duo, knows, relay, trigger
from tui_battle.battle.actions.previews import DryRun, likely_damage


def preview(fight, skill="attack"):
    return fight.battle.preview(fight["hero"].key, fight.battle.database.skills[skill], fight["foe"].key)


@pytest.mark.parametrize(
    ("tag", "amount", "hazard"),
    [("spiked_top", 0, True), ("electrified", 2, True), ("spiked_front", 2, False), ("winged", 2, False)],
)
def test_a_preview_warns_of_a_hazard_and_counts_nothing_if_it_would_stop_the_hit(tag, amount, hazard):
    seen = preview(duo(f'enemies.foe.tags = ["{tag}"]'))

    assert (seen.amount, seen.hazard) == (amount, hazard)


def test_a_preview_warns_of_a_reaction():
    assert preview(relay(trigger("enemies.foe", "attacked", '{ do = "react", skill = "bite" }'))).hazard


def test_the_likely_damage_is_the_previews_and_what_a_good_command_deals():
    fight = relay(knows("damage = 4, repeats = 3"))
    likely = likely_damage(fight["hero"], fight.battle.database.skills["trick"], fight["foe"])

    assert likely == preview(fight, "trick").amount == sum(fight.do("skill", "trick").damage_to("foe")) == 12


def test_a_preview_inside_a_dry_run_leaves_it_dry():
    fight = duo()
    with DryRun(fight.battle.state):
        preview(fight)
        assert fight.battle.state.previewing

    assert not fight.battle.state.previewing
