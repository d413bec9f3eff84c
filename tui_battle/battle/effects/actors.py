"""Effects on what an actor is: skills, level, class, equipment and membership."""

from tui_battle.battle.effects.registry import handles, whole
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.database.model import effects


@handles(effects.Learn)
def learn(effect: effects.Learn, a: Battler, b: Battler, battle: BattleState) -> None:
    if isinstance(b, Hero) and (skill := battle.database.skills.get(effect.skill)):
        if effect.forget:
            b.forget(skill)
        elif skill not in b.learned:
            b.learn([skill])
            battle.note("obtain_skill", skill.name)


@handles(effects.GainExperience)
def gain_experience(effect: effects.GainExperience, a: Battler, b: Battler, battle: BattleState) -> None:
    if isinstance(b, Hero):
        b.set_exp(b.exp + whole(effect.amount, a, b, battle))
        b.settle()


@handles(effects.GainLevels)
def gain_levels(effect: effects.GainLevels, a: Battler, b: Battler, battle: BattleState) -> None:
    if isinstance(b, Hero):
        b.set_level(b.level + whole(effect.amount, a, b, battle))
        b.settle()


@handles(effects.Equip)
def equip(effect: effects.Equip, a: Battler, b: Battler, battle: BattleState) -> None:
    piece = battle.database.equipment.get(effect.piece)
    if (
        not isinstance(b, Hero)
        or not 0 <= effect.slot < len(b.equips)
        or (piece and piece.id not in battle.bag)
    ):
        return
    if piece is None or piece.slot == b.slots()[effect.slot]:
        b.take_off(effect.slot)
        if piece:
            battle.stock(piece.id, -1)
            b.wear(effect.slot, piece)
        b.settle()


@handles(effects.Rename)
def rename(effect: effects.Rename, a: Battler, b: Battler, battle: BattleState) -> None:
    b.name = effect.name


@handles(effects.ChangeClass)
def change_class(effect: effects.ChangeClass, a: Battler, b: Battler, battle: BattleState) -> None:
    if isinstance(b, Hero) and (job := battle.database.classes.get(effect.class_id)):
        b.change_class(job, effect.keep_experience)


@handles(effects.ChangeMember)
def change_member(effect: effects.ChangeMember, a: Battler, b: Battler, battle: BattleState) -> None:
    hero = battle.actor(effect.actor)
    if hero is None:
        return
    if effect.reset and not effect.leave:
        hero.reset()
    leads = battle.dialect.keeps_leader and hero is battle.members[0]
    if effect.leave == (hero not in battle.members) or leads:
        return
    (battle.members.remove if effect.leave else battle.members.append)(hero)
    battle.line_up_party()
    if effect.leave and battle.dialect.membership_resets:
        hero.on_leave_battle()
        hero.appear()
    elif hero in battle.heroes:
        battle.note("joined", hero.name)
        if battle.dialect.membership_resets:
            battle.flow.on_enter_battle(hero)
