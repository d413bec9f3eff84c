from tests.battle.casts import duo
from tui_battle.campaign.run.fights import note_blows
from tui_battle.campaign.run.state import Log


def test_a_partner_who_comes_and_goes_within_a_turn_is_credited_with_its_damage():
    fight = duo('actors.hero.tags = ["quick_change"]')
    fight.do("swap").do("partner", "spare").do("attack").do("partner", "pal").do("pass")

    note_blows(log := Log(), fight.battle)

    assert log.dealt == {"Spare": {"Butt": 1}}
