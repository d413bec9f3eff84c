"""What a careful player reads from the screen: who will hit whom, how hard, and how much that matters.

Everything is priced in *actions*: 1 is what an ordinary member's plain attack achieves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.previews import likely_damage
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.protocol.views import IntentView
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES, candidates, provoker
from tui_battle.database.model.prompts import Block
from tui_battle.database.model.records import Skill

FALL = 4.0
"""What it costs for one member to be knocked out."""
LAST_FALL = 16.0
FUMBLE = 0.5
"""The share of a move that is usually left when its action command fails."""
RARE = 0.5
"""How often a move that needs a wind-up, or the like, comes round."""
BOSS_SIZE = 5
"""How many times a member's HP an unknown boss is taken to have."""
LONGEST_VIEW = 6
"""In turns."""


class Blow(NamedTuple):
    foe: Battler
    hero: Battler
    chance: float
    damage: float


class Memory:
    """What the bot has learned in this battle."""

    def __init__(self) -> None:
        self.attacks: defaultdict[str, list[Skill]] = defaultdict(list)
        """The damaging moves that each kind of enemy has shown."""
        self.arsenals: dict[Battler, list[Skill]] = {}
        self.shifts: dict[object, tuple[float, float]] = {}
        self._unseen: tuple[int, list[tuple[str, Skill]]] = 0, []

    def read_intents(self, battle: Battle) -> dict[Battler, tuple[IntentView, ...]]:
        """Where they are not shown, a move is learned only after its turn, and then expected again."""
        views = {view.key: view for view in battle.view().troop}
        intents = {foe: views[foe.key].intents for foe in battle.state.troop.alive}
        moves = [(foe.kind, intent.skill) for foe in intents for intent in intents[foe]]
        if battle.database.system.show_intents:
            self._learn(moves)
            return intents
        turn, played = self._unseen
        if turn != battle.state.round:
            self._learn(played)
            self._unseen = battle.state.round, moves
        return {foe: (IntentView((self.attacks[foe.kind] or [foe.attack_skill])[-1], ""),) for foe in intents}

    def _learn(self, moves: list[tuple[str, Skill]]) -> None:
        for kind, skill in moves:
            if hurts(skill) and skill not in self.attacks[kind]:
                self.attacks[kind].append(skill)


class Foresight:
    """Holds until the next action. Where all plan before any acts, it also keeps what has been planned."""

    def __init__(self, battle: Battle, memory: Memory, accuracy: float) -> None:
        self.battle, self.memory, self.accuracy = battle, memory, accuracy
        self.heroes, self.foes = battle.state.party.alive, battle.state.troop.alive
        self.mortals = [hero for hero in self.heroes if hero.has_hp]
        self.planned_hp: defaultdict[Battler, float] = defaultdict(float)
        self.claimed: Counter[tuple[Battler, object]] = Counter()
        """States and the like that an earlier member has already planned."""
        self.stopped: defaultdict[Battler, float] = defaultdict(float)
        self.reliefs: dict[object, float] = {}
        self._blows: dict[object, float] = {}
        self.intents = memory.read_intents(battle)
        self.blows = self.coming_blows()
        self.threat = {foe: self.dealt(foe) for foe in self.foes}

        hands = max(len(self.heroes), 1)
        troop_hp = sum(self.seen_hp(foe) for foe in self.foes)
        plain = [
            max((self.blow(h, h.attack_skill, foe) for foe in self.foes), default=0) for h in self.heroes
        ]
        self.punch = max(sum(plain) / hands, troop_hp / hands / 25, 1)
        """Enemy HP to the action."""
        health = fmean([hero.stats.mhp for hero in self.mortals] or [1])
        self.toll = max(sum(self.threat.values()) / hands, health / 8)
        """Party HP to the action: what ending the battle an action sooner would save."""
        self.horizon = min(max(troop_hp / (self.punch * 1.3 * hands), 1), LONGEST_VIEW)
        self.heaviest = max(self.threat.values(), default=0)
        urgency = {foe: (self.threat[foe] + self.toll / 2) / max(self.seen_hp(foe), 1) for foe in self.foes}
        most = max(urgency.values(), default=1)
        self.priority = {foe: 0.7 + 0.3 * urgency[foe] / most for foe in self.foes}

    def hp(self, battler: Battler) -> float:
        return self.seen_hp(battler) + min(self.planned_hp[battler], battler.stats.mhp - battler.hp)

    def seen_hp(self, battler: Battler) -> float:
        """A gauge with no figures tells an enemy's HP once it has been hit. Until then the bot guesses."""
        battle = self.battle
        shown = battler.is_actor or not battle.state.flow.hides_hp or battler.kind in battle.state.studied
        if shown or battler.hp < battler.stats.mhp:
            return battler.hp
        boss = battle.database.enemies[battler.kind].boss
        guess = fmean([hero.stats.mhp for hero in self.heroes] or [1]) * (BOSS_SIZE if boss else 1)
        plain = (likely_damage(hero, hero.attack_skill, battler) for hero in self.heroes)
        return min([guess, *(amount for amount in plain if amount >= battler.hp)])  # the preview says KO

    # Single blows

    def landing(self, user: Battler, skill: Skill, target: Battler) -> float:
        """The chance that a hit is not missed, dodged or turned back."""
        theirs = target.stats
        if skill.hit_type == "physical":
            chance = min(skill.success * user.stats.hit, 1) * (1 - theirs.eva) * (1 - theirs.cnt)
        elif skill.hit_type == "magical":
            chance = skill.success * (1 - theirs.mev) * (1 - theirs.mrf)
        else:
            chance = skill.success
        return min(max(chance, 0), 1)

    def knack(self, user: Battler, skill: Skill) -> float:
        return self.accuracy + (1 - self.accuracy) * FUMBLE if skill.command and user.is_actor else 1

    def blow(self, user: Battler, skill: Skill, target: Battler) -> float:
        """The HP that a move is expected to take."""
        key = user, skill, target, user.stats, target.stats, target.position
        if key not in self._blows:
            self._blows[key] = self._blow(user, skill, target)
        return self._blows[key]

    def _blow(self, user: Battler, skill: Skill, target: Battler) -> float:
        damage = (
            likely_damage(user, skill, target) * self.landing(user, skill, target) * self.knack(user, skill)
        )
        if not user.is_actor and isinstance(skill.command or self.battle.state.flow.block, Block):
            damage -= self.accuracy * ("unblockable" not in skill.tags)
        return max(damage, 0)

    # This turn

    def coming_blows(self) -> list[Blow]:
        blows = []
        for foe, intents in self.intents.items():
            for intent in intents if foe.can_move else ():
                if hurts(intent.skill) and not (intent.skill.requires and refusal(foe, intent.skill)):
                    blows += self._blows_of(foe, intent)
        for shot in self.battle.state.projectiles:
            for hero in self.mortals:
                if (
                    shot.side is hero.side
                    and shot.place == hero.place
                    and shot.turns <= 1
                    and hurts(shot.skill)
                ):
                    blows.append(Blow(hero, hero, 1, self.blow(shot.owner, shot.skill, hero)))
        return blows

    def _blows_of(self, foe: Battler, intent: IntentView) -> list[Blow]:
        skill, targets, chance = intent.skill, self.mortals, 1.0
        if skill.target in AIMED_SCOPES and (drawn := provoker(foe, targets)):
            targets = [drawn]
        elif intent.target:
            targets = [hero for hero in targets if hero.key == intent.target]
        elif skill.target != "all_foes":
            chance = (skill.random_targets if skill.target == "random_foes" else 1) / max(len(targets), 1)
        if foe.stats.restriction > 1:  # confused, so it may well hit its own side
            chance /= 2
        times, chance = max(chance, 1), min(chance, 1) * (1 - self.stopped[foe])
        return [Blow(foe, hero, chance, self.blow(foe, skill, hero) * times) for hero in targets]

    def forestalls(self, user: Battler, skill: Skill, foe: Battler) -> float:
        """The chance that a move comes before the enemy's. It is in doubt only where all plan, then act."""
        if not self.battle.state.flow.takes_orders:
            return 1
        theirs = min((intent.skill.speed for intent in self.intents.get(foe, ())), default=0)
        lead = user.stats.agi + skill.speed - foe.stats.agi - theirs
        return min(max(0.5 + lead / (user.stats.speed_spread + foe.stats.speed_spread), 0), 1)

    def discount(self, foe: Battler, chance: float) -> None:
        """An enemy is less to be feared once a member has planned to stop it."""
        self.blows = [b._replace(chance=b.chance * (1 - chance)) if b.foe is foe else b for b in self.blows]
        self.stopped[foe] += (1 - self.stopped[foe]) * chance

    def danger(self, hero: Battler, hp: float, blows: Iterable[Blow]) -> float:
        """The cost of facing this turn with this much HP. The lower it ends, the dearer each point."""
        sure = likely = worst = 0.0
        for blow in blows:
            if blow.hero is hero:
                likely += blow.chance * blow.damage
                if blow.chance >= 1:
                    sure += blow.damage
                else:
                    worst = max(worst, blow.damage * (blow.chance > 0.15))
        left, full = hp - likely, hero.stats.mhp
        lost = min(1 - left / full, 1.2)
        if hp <= sure:
            risk = 1.0
        elif hp <= sure * 1.2 + worst:
            risk = 0.45
        else:
            risk = 0.2 * (left <= self.heaviest and self.horizon > 1)
        stake = FALL if len(self.mortals) > 1 else LAST_FALL
        return full / self.toll * (0.2 * lost + 0.55 * lost * lost) + risk * stake

    def peril(self, blows: list[Blow]) -> float:
        return sum(self.danger(hero, self.hp(hero), blows) for hero in self.mortals)

    def riddance(self, foe: Battler) -> float:
        """How much safer the party would be this turn without this enemy."""
        if foe not in self.reliefs:
            spared = [blow for blow in self.blows if blow.foe is not foe]
            self.reliefs[foe] = self.peril(self.blows) - self.peril(spared)
        return self.reliefs[foe]

    # A usual turn

    def repertoire(self, battler: Battler) -> list[Skill]:
        if not battler.is_actor:
            return self.memory.attacks[battler.kind][-3:] or [battler.attack_skill]
        if battler not in self.memory.arsenals:
            self.memory.arsenals[battler] = [battler.attack_skill, *self._strongest(battler)]
        return self.memory.arsenals[battler]

    def _strongest(self, battler: Battler) -> list[Skill]:
        hero = self.battle.state.actors[battler.kind]
        usable = [skill for skill in hero.skills() if hurts(skill) and not refusal(hero, skill)]
        return sorted(usable, key=lambda skill: -likely_damage(hero, skill, self.foes[0]))[:1]

    def dealt(self, battler: Battler) -> float:
        """The HP that it takes from the other side in a usual turn."""
        moves, total = self.repertoire(battler), 0.0
        for skill in moves if battler.can_move and battler.stats.restriction < 2 else ():
            targets = [each for each in candidates(battler, skill) if each.has_hp]
            if targets:
                spread = len(targets) if skill.target == "all_foes" else skill.random_targets
                total += self.blow(battler, skill, targets[0]) * spread * (RARE if skill.requires else 1)
        stats = battler.stats
        return total / len(moves) * (1 + stats.cri) * (1 + stats.moves + sum(stats.extra_actions))

    def taken(self, battler: Battler) -> float:
        """The HP that it would lose in a usual turn if the whole other side went for it."""
        total = 0.0
        for user in self.foes if battler.is_actor else self.heroes:
            moves = self.repertoire(user)
            for skill in moves:
                if battler.position in skill.reach:
                    total += self.blow(user, skill, battler) / len(moves)
        return total

    def stay(self, battler: Battler) -> float:
        """The turns for which it is likely to be in the battle, this one included."""
        if battler.is_actor or self.priority.get(battler, 1) < 1:
            return self.horizon
        return min(max(self.seen_hp(battler) / (self.punch * len(self.heroes)), 1), self.horizon)


def hurts(skill: Skill) -> bool:
    damage = skill.damage
    return (
        damage is not None and damage.kind != "recover" and damage.pool == "hp" and skill.target in FOE_SCOPES
    )
