"""The small casts of the duo and relay tests, and short ways to write content for them."""

from tests.battle.kit import Fight, pack
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, Timing
from tui_battle.battle.protocol.setup import Member

_SHARED = """
skills.bite = { damage = 3 }
items.tonic = { effects = [{ do = "recover", amount = 1 }] }
enemies.foe.stats = { mhp = 50, atk = 0, agi = 1 }
enemies.other = { stats = { mhp = 50, agi = 1 }, actions = ["wait"] }
"""
_DUO = """
system.party = ["hero", "pal", "spare"]
classes.hero.stats = { mhp = 20, atk = 1 }
skills.butt = { damage = 1, tags = ["dash"], reach = ["ground"], front_only = true }
actors.pal = { class = "hero", attack = "butt", tags = ["partner"] }
actors.spare = { class = "hero", attack = "butt", tags = ["partner"] }
"""
_RELAY = """
system.party = ["hero", "mid", "back"]
classes.hero.stats = { mhp = 20, atk = 2 }
actors.mid.class = "hero"
actors.back.class = "hero"
"""
BITES = 'enemies.foe.actions = ["bite"]'
FRAIL_FOE = "enemies.foe.stats.mhp = 1"
FRAIL_HEROES = "classes.hero.stats.mhp = 3"
TWO_FOES = 'troops.fight.members = ["foe", "other"]'


def duo(*texts, **options):
    """Hero has 20 HP and jumps twice for 1. Pal and Spare butt for 1. The foe has 50 HP, and waits."""
    return Fight(pack(_SHARED, _DUO, *texts, rules="duo"), **options)


def relay(*texts, **options):
    """Hero, Mid and Back have 20 HP and attack 2. The foe has 50 HP, and waits."""
    return Fight(pack(_SHARED, _RELAY, *texts, rules="relay"), **options)


def knows(skill, key="trick"):
    """Everyone in the party learns a skill with these fields."""
    return f"skills.{key} = {{ {skill} }}\nclasses.hero.learns.{key} = 1"


def foe_uses(skill):
    return f'skills.ploy = {{ {skill} }}\nenemies.foe.actions = ["ploy"]'


def trigger(holder, moment, effects, more=""):
    return f'{holder}.triggers = [{{ on = "{moment}", effects = [{effects}]{more and ", "}{more} }}]'


def page(when, steps):
    return f"troops.fight.pages = [{{ when = '{when}', steps = [{steps}] }}]"


def inflicts(state, more=""):
    return f'effects = [{{ do = "add_state", state = "{state}"{more and ", "}{more} }}]'


def trio(**lead):
    """Relay's party, with these fields on its first member."""
    return {"members": (Member(actor="hero", **lead), Member(actor="mid"), Member(actor="back"))}


def super_block(prompt):
    return Timing("perfect", 1, 1)


def pass_turn(fight, turns=1):
    """Do nothing until this many more turns have begun, or no command is asked for."""
    until = fight.battle.turn + turns
    while fight.battle.turn < until and not fight.refusal(Command("pass")):
        fight.do("pass")
    return fight


def asked(fight):
    return fight[fight.request.actor].kind


def why_not(fight, verb, key=""):
    return fight.refusal(Command(verb, key))


def reachable(fight, skill="trick"):
    return [fight[key].kind for key in fight.battle.candidates("ahero", fight.battle.database.skills[skill])]


def notes(fight):
    return [note.message for note in fight.events(events.Noted)]
