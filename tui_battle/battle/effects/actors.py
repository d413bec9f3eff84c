"""Effects on what an actor is: skills, level, class, equipment and membership."""

from tui_battle.battle.effects.registry import handles, whole
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import Field
from tui_battle.database.model import effects


@handles(effects.Learn)
def learn(effect: effects.Learn, a: Battler, b: Battler, field: Field) -> None:
    if isinstance(b, Hero) and (skill := field.database.skills.get(effect.skill)):
        if effect.forget:
            b.forget(skill)
        elif skill not in b.learned:
            b.learn([skill])
            field.note("obtain_skill", skill.name)


@handles(effects.GainExperience)
def gain_experience(effect: effects.GainExperience, a: Battler, b: Battler, field: Field) -> None:
    if isinstance(b, Hero):
        b.set_exp(b.exp + whole(effect.amount, a, b, field))
        b.settle()


@handles(effects.GainLevels)
def gain_levels(effect: effects.GainLevels, a: Battler, b: Battler, field: Field) -> None:
    if isinstance(b, Hero):
        b.set_level(b.level + whole(effect.amount, a, b, field))
        b.settle()


@handles(effects.Equip)
def equip(effect: effects.Equip, a: Battler, b: Battler, field: Field) -> None:
    piece = field.database.equipment.get(effect.piece)
    if (
        not isinstance(b, Hero)
        or not 0 <= effect.slot < len(b.equips)
        or (piece and piece.id not in field.bag)
    ):
        return
    if piece is None or piece.slot == b.slots()[effect.slot]:
        b.take_off(effect.slot)
        if piece:
            field.stock(piece.id, -1)
            b.wear(effect.slot, piece)
        b.settle()


@handles(effects.Rename)
def rename(effect: effects.Rename, a: Battler, b: Battler, field: Field) -> None:
    b.name = effect.name


@handles(effects.ChangeClass)
def change_class(effect: effects.ChangeClass, a: Battler, b: Battler, field: Field) -> None:
    if isinstance(b, Hero) and (job := field.database.classes.get(effect.class_id)):
        b.change_class(job, effect.keep_experience)


@handles(effects.ChangeMember)
def change_member(effect: effects.ChangeMember, a: Battler, b: Battler, field: Field) -> None:
    hero = field.actor(effect.actor)
    if hero is None:
        return
    if effect.reset and not effect.leave:
        hero.reset()
    leads = field.tricks and hero is field.members[0]
    if effect.leave == (hero not in field.members) or leads:
        return
    (field.members.remove if effect.leave else field.members.append)(hero)
    field.muster()
    if effect.leave and field.dialect.membership_resets:
        hero.stand_down()
        hero.appear()
    elif hero in field.heroes:
        field.note("joined", hero.name)
        if field.dialect.membership_resets:
            field.flow.greet(hero)
