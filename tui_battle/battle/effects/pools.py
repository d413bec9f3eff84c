"""Effects on HP, MP, TP and the party's pools."""

from math import floor

from tui_battle.battle.effects.registry import handles, whole
from tui_battle.battle.formulas.evaluation import evaluate
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol import events
from tui_battle.database.model import effects
from tui_battle.database.model.records import Item
from tui_battle.database.model.tags import BattlerTag


def shift(target: Battler, pool: str, amount: int, source: Battler | None = None) -> None:
    """Change a pool by exactly this much, and say so."""
    battle = target.battle
    event: events.Event | None = None
    if battle.reporting and amount:
        acting = source is not None and source is battle.move.user
        cause = (source.key if source else "", battle.move.skill if acting else None)
        kind = events.Recovered if amount > 0 else events.Damaged
        event = kind(target.key, abs(amount), pool, *cause, trigger=battle.firing)
    if pool == "hp":
        target.gain_hp(amount, event)
    elif pool in battle.database.system.pools:
        if target.is_actor and amount:
            battle.gain_pool(pool, amount)
            if event is not None:
                battle.emit(event)
    elif pool == "mp":
        target.gain_mp(amount, event)
    else:
        target.gain_tp(amount, event)


def _source(a: Battler, b: Battler, battle: BattleState) -> Battler | None:
    """Who is to thank or blame: nobody for a script's doing, or for a battler's own poison."""
    return a if battle.move.user is not None and (a is not b or a is battle.move.user) else None


@handles(effects.Recover)
def recover(effect: effects.Recover, a: Battler, b: Battler, battle: BattleState) -> None:
    most = b.stats.mhp if effect.pool == "hp" else b.stats.mmp
    amount = (most * effect.share + evaluate(effect.amount, a, b, battle)) * b.stats.rec
    if isinstance(battle.move.skill, Item):
        amount *= a.stats.pha
    if not (b.knocked_out and battle.trigger_depth):
        shift(b, effect.pool, floor(amount), _source(a, b, battle))


@handles(effects.Gain)
def gain(effect: effects.Gain, a: Battler, b: Battler, battle: BattleState) -> None:
    amount = whole(effect.amount, a, b, battle)
    if effect.pool == "hp":
        if not b.alive:
            return
        if not effect.lethal:
            amount = max(amount, 1 - b.hp)
    shift(b, effect.pool, amount, _source(a, b, battle))


@handles(effects.Hurt)
def hurt(effect: effects.Hurt, a: Battler, b: Battler, battle: BattleState) -> None:
    amount = whole(effect.amount, a, b, battle)
    if b.alive and amount > 0 and BattlerTag.INVULNERABLE not in b.stats.tags:
        shift(b, "hp", -(amount if effect.lethal else min(amount, b.hp - 1)), _source(a, b, battle))


@handles(effects.Revive)
def revive(effect: effects.Revive, a: Battler, b: Battler, battle: BattleState) -> None:
    if b.dead:
        shift(b, "hp", max(whole(effect.amount, a, b, battle), 1), _source(a, b, battle))


@handles(effects.RecoverAll)
def recover_all(effect: effects.RecoverAll, a: Battler, b: Battler, battle: BattleState) -> None:
    missing = b.stats.mhp - b.hp
    b.recover_all()
    if missing > 0 and not b.hidden:
        battle.emit(events.Recovered(b.key, missing))
