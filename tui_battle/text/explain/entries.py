"""A skill, item, state, piece of equipment or enemy, as a list of facts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tui_battle.campaign.run.wording import stat_changes
from tui_battle.database.model import prompts
from tui_battle.database.model.effects import AddState
from tui_battle.database.model.records import Database, Equipment, Holder, Scope, Skill, State
from tui_battle.database.phrases import cost_in_words, counted, listed
from tui_battle.text.explain.effects import effect_sentences, trigger_sentence
from tui_battle.text.explain.formulas import PLACES, Wording, named, percent, sentence, spoken
from tui_battle.text.explain.traits import tag_sentence, trait_sentence

_SCOPES: dict[Scope, str] = {
    "none": "", "user": "the user", "one_foe": "one foe", "all_foes": "every foe",
    "random_foes": "random foe", "one_ally": "one ally", "all_allies": "every ally",
    "one_fallen": "one fallen ally", "all_fallen": "every fallen ally",
    "any_ally": "any ally, standing or fallen",
    "whole_side": "every ally, standing or fallen", "everyone": "everyone",
}  # fmt: skip
_RESTRICTIONS = {
    "attack_foe": "Can only attack a foe.", "attack_anyone": "Attacks friend or foe at random.",
    "attack_friend": "Attacks its own side.", "cannot_move": "Can't act.",
}  # fmt: skip
_COMMANDS = {
    prompts.Strike: "Press as it lands.",
    prompts.Chain: "Press as each hit lands, for another.",
    prompts.Charge: "Wind up, then press as the star lights.",
    prompts.Sweep: "Stop the marker in the zone.",
    prompts.Reveal: "Press the key that appears.",
    prompts.Mash: "Press Left and Right in turn.",
    prompts.Sequence: "Type the keys in order.",
    prompts.Block: "Press as it lands, to block.",
}


class Fact(NamedTuple):
    label: str
    """Empty for a sentence that stands alone."""
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


def explain(database: Database, entry: Skill | Holder) -> list[Fact]:
    """What it does, worked out from its data. Its own `description` is not among them."""
    if isinstance(entry, Skill):
        return _kept(_skill(Wording(database), entry))
    if isinstance(entry, State):
        return _kept([*_state(Wording(database), entry), *_held(database, entry, "the bearer")])
    if isinstance(entry, Equipment):
        return _kept([*_equipment(database, entry), *_held(database, entry, "the wearer")])
    return _kept(_held(database, entry, entry.name))


def command_in_words(command: prompts.Prompt | None) -> str:
    """With none, it is the usual block."""
    if isinstance(command, prompts.Mash) and command.changes_ms:
        return "Tap the key that is shown, as it changes."
    return _COMMANDS[type(command) if command else prompts.Block]


def _kept(facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in dict.fromkeys(facts) if fact.text]


def _skill(words: Wording, skill: Skill) -> Iterator[Fact]:
    database = words.database
    yield Fact("Cost", cost_in_words(database, skill.cost))
    yield Fact("Target", _aim(words, skill))
    if skill.team:
        yield Fact("Team", listed(named(database.actors, actor) for actor in skill.team))
    if skill.joint:
        yield Fact("", "Each of them pays the TP, and the others keep their own moves.")
    if skill.requires:
        yield Fact("Only if", words.condition(skill.requires))
    if damage := skill.damage:
        label = {"damage": "Damage", "recover": "Restores", "drain": "Drains"}[damage.kind]
        notes = [
            words.pool(damage.pool) if damage.pool != "hp" else "",
            database.system.elements.get(damage.element, ""),
            f"give or take {damage.variance}%" if damage.variance else "",
            "can be critical" if damage.critical else "",
        ]
        yield Fact(label, "; ".join(filter(None, [words.formula(damage.formula), *notes])))
    if skill.repeats != 1:
        yield Fact("Hits", words.formula(skill.repeats))
    if skill.success < 1:
        yield Fact("Works", f"{percent(skill.success)} of the time")
    if skill.speed:
        yield Fact("Speed", f"{skill.speed:+}")
    yield Fact("Kind", ", ".join(map(spoken, skill.tags)))
    if skill.command:
        yield Fact("Command", command_in_words(skill.command))
    on_itself = Wording(database, other=words.owner)
    for text in effect_sentences(on_itself if skill.target == "user" else words, skill.effects):
        yield Fact("Effect", text)
    for text in effect_sentences(on_itself, skill.after):
        yield Fact("Then", text)
    for effect in (*skill.effects, *skill.after):
        if isinstance(effect, AddState) and (state := database.states.get(effect.state)):
            facts = [fact.text for fact in explain(database, state) if not fact.label]
            yield Fact(state.name, state.description or " ".join(facts))


def _aim(words: Wording, skill: Skill) -> str:
    aim = _SCOPES[skill.target]
    if skill.target == "random_foes":
        aim = counted(skill.random_targets, aim)
    if skill.max_targets is not None:
        aim += f", at most {words.amount(skill.max_targets)}"
    if skill.front_only:
        aim += ", the nearest only"
    if "foe" in skill.target and skill.reach != Skill().reach:
        aim += f", {listed((PLACES[place] for place in skill.reach), 'or')}"
    return aim


def _state(words: Wording, state: State) -> Iterator[Fact]:
    if state.expires != "never":
        longest = f" to {state.max_turns}" if state.max_turns > state.turns else ""
        yield Fact("Lasts", counted(f"{state.turns}{longest}", "turn"))
    if state.stacks > 1:
        yield Fact("Stacks", f"up to {state.stacks} times")
    if state.cancels:
        yield Fact("Cancels", words.state(state.cancels))
    yield Fact("", _RESTRICTIONS.get(state.restriction, ""))
    if state.damage_removes:
        odds = "" if state.damage_removes >= 100 else f" {state.damage_removes}% of the time"
        yield Fact("", sentence(f"damage ends it{odds}"))
    if state.resistance_gain:
        yield Fact("", f"Each time it lands, an enemy resists it {percent(state.resistance_gain)} more.")


def _equipment(database: Database, piece: Equipment) -> Iterator[Fact]:
    word = database.terms.word
    yield Fact("Slot", database.system.slots.get(piece.slot, ""))
    if piece.kind == "badge":
        yield Fact(word("points"), str(piece.points))
    if not piece.is_worn:
        holders = {"party": "The whole party", "leader": "Whoever leads", "enemies": "Every enemy"}
        yield Fact("Held by", holders[piece.held_by])
    yield Fact("Stats", stat_changes(database, piece.stats))


def _held(database: Database, holder: Holder, owner: str) -> Iterator[Fact]:
    words = Wording(database, owner, "the foe")
    yield from (Fact("", tag_sentence(tag)) for tag in holder.tags)
    yield from (Fact("", trait_sentence(words, trait)) for trait in holder.traits)
    # The rule set's own triggers say what a tag such as "spiked" means.
    granted = {*holder.tags, *(trait.of for trait in holder.traits if trait.kind == "tag")}
    triggers = [*holder.triggers, *(each for each in database.system.triggers if each.tag in granted)]
    yield from (Fact("", trigger_sentence(database, trigger, owner)) for trigger in triggers)
