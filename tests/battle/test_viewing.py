import pytest

from tests.battle.casts import duo, knows, relay, trigger
from tests.battle.kit import Fight, pack
from tui_battle.battle import events
from tui_battle.battle.manager import Battle


def preview(fight, skill="attack"):
    return fight.battle.preview(fight["hero"], fight.battle.database.skills[skill], fight["foe"])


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
    likely = fight.battle.likely_damage(fight["hero"], fight.battle.database.skills["trick"], fight["foe"])

    assert likely == preview(fight, "trick").amount == sum(fight.do("skill", "trick").damage_to("foe")) == 12


def test_a_watched_battle_shows_each_change_before_the_event_that_tells_of_it():
    played = Fight(pack("skills.attack.damage = 7")).do("attack").battle
    watched = Battle.resumed(played.database, played.setup, played.answers, watched=True)

    told = watched.advance()
    blow = next(at for at, event in enumerate(told) if isinstance(event, events.Damaged))

    assert told[blow - 1].view.troop[0].hp == 93


def test_there_is_no_menu_unless_a_command_is_asked_for():
    assert duo(timing=None).do("attack").battle.menu() == ()
