"""A small battle for formulas to ask about."""

from tests.battle.kit import Fight, pack
from tui_battle.battle.formulas import compiled, holds

CAST = """
system.pools.fp = { name = "FP", size = 7 }
classes.hero = { stats = { mhp = 100, mmp = 20, atk = 30, def = 8, agi = 10 }, learns = { zap = 1 } }
actors.hero = { name = "Ash", equips = ["sword", "coat"], tags = ["brave"] }
actors.mate = { class = "hero" }
equipment.sword = { kind = "weapon", slot = "weapon", stats = { atk = 5 } }
equipment.coat = { slot = "armour" }
skills.zap = { cost = { mp = 4 }, damage = "10" }
items.tonic = { price = 9 }
states.rash = { stacks = 3 }
enemies.foe.stats = { mhp = 100, atk = 10, def = 7, agi = 1 }
enemies.foe.traits = [{ kind = "element_rate", of = "fire", value = 2 }]
system.elements.fire = "Fire"
troops.fight.members = ["foe", "foe", "foe"]
"""


class Bench(Fight):
    """`a` is the first of two heroes, and `b` the first of three foes."""

    def __init__(self, *texts):
        super().__init__(pack(CAST, *texts), actors=("hero", "mate"), party={"bag": {"tonic": 2}, "gold": 50})

    def value(self, text):
        return compiled(text)(self["hero"], self["foe"], self.battle.state)

    def holds(self, text):
        return holds(text)(self["hero"], self["foe"], self.battle.state)
