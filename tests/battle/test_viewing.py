from tests.battle.casts import duo
from tests.battle.kit import Fight, pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events


def test_a_watched_battle_shows_each_change_before_the_event_that_tells_of_it():
    played = Fight(pack("skills.attack.damage = 7")).do("attack").battle
    watched = Battle.resumed(played.database, played.setup, played.answers, watched=True)

    told = watched.advance()
    blow = next(at for at, event in enumerate(told) if isinstance(event, events.Damaged))

    assert told[blow - 1].view.troop[0].hp == 93


def test_there_is_no_menu_unless_a_command_is_asked_for():
    assert duo(timing=None).do("attack").menu() == ()
