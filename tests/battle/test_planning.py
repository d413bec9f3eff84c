import pytest

from tests.battle.casts import TWO_FOES, knows
from tests.battle.kit import Fight, pack

AUTO = """
skills.attack.damage = 10
enemies.other = { stats.mhp = 100, actions = ["wait"] }
actors.hero.tags = ["auto_battle"]
"""
SEALED = 'actors.hero.traits = [{ kind = "seal_tag", of = "attack" }]'
MZ = 'system.dialect = "mz"'


def choice(*texts):
    duel = Fight(pack(AUTO, TWO_FOES, *texts), max_turns=1)
    return [skill for user, skill in duel.moves() if user == "ahero"]


@pytest.mark.parametrize(
    ("skill", "chosen"),
    [
        ('damage = 6, target = "all_foes"', "trick"),
        ('damage = 6, target = "everyone"', "trick"),
        ('damage = 4, target = "all_foes"', "attack"),
        ("damage = 6, repeats = 2", "trick"),
        ("damage = 60, cost.mp = 99", "attack"),
        ('damage = { formula = 9, kind = "recover" }, target = "any_ally"', "attack"),
        ('damage = { formula = 99, pool = "mp" }', "attack"),
    ],
)
def test_auto_battle_adds_up_a_moves_targets_and_hits_and_counts_only_hp(skill, chosen):
    assert choice(knows(skill)) == [chosen]


def test_with_nothing_worth_doing_auto_battle_waits_in_mv_and_takes_anything_in_mz():
    assert choice("skills.attack.damage = 0") == []
    assert choice("skills.attack.damage = 0", MZ) == ["attack"]
