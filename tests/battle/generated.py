"""Packs made at random from the whole vocabulary of effects, traits and triggers."""

import random
from typing import get_args

from msgspec.structs import replace

from tests.battle.kit import pack
from tui_battle.database.model import effects as do
from tui_battle.database.model import prompts, records, traits
from tui_battle.database.model.base import PARAMS, Position

SKILLS = [f"s{number}" for number in range(10)]
STATES = [f"t{number}" for number in range(6)]
ENEMIES = [f"e{number}" for number in range(4)]
ACTORS = [f"h{number}" for number in range(4)]
TAGS = [
    "guard", "substitute", "auto_battle", "provoking", "invulnerable", "shielded", "unstoppable", "dependent",
    "flippable", "spiked_top", "explosive", "electrified", "steady", "jump", "flip", "fire",
    "pierce", "partner", "bad", "good", "quick_change", "double_dip", "random_start", "free_spy",
    "swallowed", "pays_in_hp",
]  # fmt: skip
CONDITIONS = ["", "", "", "a.hpRate() < 0.5", "turn % 2 == 0", "good", "a.isFront()", "Math.random() < 0.5"]
AMOUNTS = [0, 1, 3, -2, "a.atk * 2 - b.def", "b.hp", "1 / 0", "0 / 0", "count + 1"]
PROMPTS = [None] * 6 + [kind() for kind in get_args(prompts.Prompt)]


class Maker:
    def __init__(self, seed, rules):
        self.dice = random.Random(seed)
        self.base = pack(rules=rules)
        self.pools = ["hp", "mp", "tp", *self.base.system.pools]
        self.states = [*STATES, *self.base.states]

    def pick(self, options):
        return self.dice.choice(list(options))

    def some(self, make, most):
        return tuple(make() for _ in range(self.dice.randint(0, most)))

    def tags(self):
        return self.some(lambda: self.pick(TAGS), 1)

    def effect(self):
        amount, skill, state = self.pick(AMOUNTS), self.pick(SKILLS), self.pick(self.states)
        param, enemy = self.pick(PARAMS), self.pick(ENEMIES)
        common = [
            do.Recover(amount=amount, share=0.2), do.Gain(pool=self.pick(self.pools), amount=amount),
            do.Hurt(amount=amount), do.Revive(amount=amount), do.AddState(state=state),
            do.AddState(state=state, turns=2, stacks=2), do.RemoveState(state=state), do.Cleanse(),
            do.Buff(param=param), do.Debuff(param=param), do.React(skill=skill), do.Launch(skill=skill),
            do.Move(to=self.pick(get_args(Position))), do.GrantActions(amount=self.pick([-1, 1])),
        ]  # fmt: skip
        rare = [
            do.RecoverAll(), do.AttackStates(), do.PassStates(), do.RemoveBuff(param=param), do.Flee(),
            do.RemoveDebuff(param=param), do.Grow(param=param, amount=amount), do.Learn(skill=skill),
            do.Steal(), do.DropLoot(), do.Study(),
            do.Appear(), do.Transform(enemy=enemy), do.Force(skill=skill),
            do.GainExperience(amount=amount), do.GainLevels(amount=amount), do.Summon(enemy=enemy),
            do.StopMove(), do.CancelTurn(), do.Reserve(script="aside"), do.GainGold(amount=amount),
            do.GainItem(item="tonic", amount=amount),
            do.SetVariables(ids=("x",), value=amount, operation="/"),
            do.ChangeMember(actor=self.pick(ACTORS), leave=self.dice.random() < 0.5), do.Say(text="Hm."),
            do.End(outcome=self.pick(["abort", "defeat", "training", "withdraw"])), do.Timer(seconds=5),
        ]  # fmt: skip
        effect = replace(self.pick(common if self.dice.random() < 0.75 else rare), when=self.pick(CONDITIONS))
        if isinstance(effect, do.BattlerEffect) and self.dice.random() < 0.4:
            return replace(effect, on=self.pick(do.GROUPS))
        return effect

    def trait(self):
        kind, of = self.pick([
            *((kind, "") for kind in (*traits.SUMMED_FIGURES, *traits.MULTIPLIED_FIGURES, *traits.LIVE)),
            ("param_rate", self.pick(PARAMS)), ("state_resist", self.pick(self.states)), ("extra_action", ""),
            ("attack_state", self.pick(STATES)), ("seal_tag", self.pick(["attack", "skill", "item"])),
            ("tag", self.pick(TAGS)), ("pool_max", self.pools[-1]), ("defence_against", "fire"),
        ])  # fmt: skip
        return traits.Trait(
            kind=kind, of=of, value=self.pick([0, 0.5, 1, 2]), when=self.pick(CONDITIONS[:-1])
        )

    def holder(self, key):
        def trigger():
            moment = self.pick(get_args(traits.Moment))
            return traits.Trigger(on=moment, effects=self.some(self.effect, 2), when=self.pick(CONDITIONS))

        return {
            "id": key, "name": key, "traits": self.some(self.trait, 2), "tags": self.tags(),
            "triggers": self.some(trigger, 2),
        }  # fmt: skip

    def skill(self, key, kind=records.Skill):
        damage = records.Damage(
            formula=self.pick(AMOUNTS), kind=self.pick(["damage"] * 4 + ["recover", "drain"]), variance=20
        )
        return kind(
            id=key, name=key, target=self.pick(["one_foe"] * 8 + list(get_args(records.Scope))),
            tags=self.tags(),
            cost={self.pick(self.pools): self.dice.randint(0, 3)}, damage=self.pick([damage, damage, None]),
            hit_type=self.pick(["certain", "physical", "magical"]), repeats=self.pick([1, 1, 2, "count"]),
            effects=self.some(self.effect, 2), after=self.some(self.effect, 1), command=self.pick(PROMPTS),
            team=self.pick([()] * 5 + [tuple(ACTORS[:2])]), front_only=self.dice.random() < 0.2,
        )  # fmt: skip

    def state(self, key):
        return records.State(
            **self.holder(key), stacks=self.pick([1, 3]), damage_removes=self.pick([0, 50]),
            restriction=self.pick(["none"] * 4 + ["attack_anyone", "cannot_move"]),
            group=self.pick(["", "g"]),
            expires=self.pick(["never", "action_end", "turn_end"]), cancels=self.pick(["", "", "t0"]),
        )  # fmt: skip

    def stats(self):
        return {param: self.dice.randint(1, 6) for param in PARAMS} | {"mhp": self.dice.randint(3, 20)}

    def enemy(self, key):
        def action():
            return records.EnemyAction(skill=self.pick(SKILLS), when=self.pick(CONDITIONS))

        actions = (records.EnemyAction(skill="attack"), *self.some(action, 3))
        position = self.pick(["ground"] * 6 + list(get_args(Position)))
        return records.Enemy(
            **self.holder(key), stats=self.stats(), actions=actions, position=position, exp=60
        )

    def troop(self):
        def page():
            span = self.pick(["battle", "turn"])
            return records.Page(steps=self.some(self.effect, 3), when=self.pick(CONDITIONS), span=span)

        members = (self.pick(ENEMIES), *self.some(lambda: self.pick(ENEMIES), 4))
        tags = self.pick([()] * 6 + [("exchanged",), ("training",)])
        return records.Troop(id="fight", members=members, pages=self.some(page, 2), tags=tags)

    def database(self):
        base = self.base
        learns = dict.fromkeys(SKILLS, 1)
        return replace(
            base,
            system=replace(base.system, party=tuple(ACTORS[: self.dice.randint(1, 4)])),
            skills=base.skills | {key: self.skill(key) for key in SKILLS},
            items={"tonic": self.skill("tonic", records.Item)},
            states=base.states | {key: self.state(key) for key in STATES},
            classes={key: records.Class(id=key, stats=self.stats(), learns=learns) for key in ACTORS},
            actors={key: records.Actor(**self.holder(key), class_id=key) for key in ACTORS},
            enemies={key: self.enemy(key) for key in ENEMIES},
            troops={"fight": self.troop()},
            scripts={"aside": records.Script(id="aside", steps=self.some(self.effect, 2))},
        )


def generated_pack(seed, rules):
    return Maker(seed, rules).database()
