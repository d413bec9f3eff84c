"""Rules that tie one field of a record to another."""

from collections.abc import Callable
from typing import Any, TypeAlias

from tui_battle.database.model.base import MAX_REPEATS
from tui_battle.database.model.effects import GROUPS, BattlerEffect
from tui_battle.database.model.prompts import Mash, Sequence
from tui_battle.database.model.records import Troop
from tui_battle.database.model.steps import Choices
from tui_battle.database.model.system import System
from tui_battle.database.model.traits import LIVE, Trait
from tui_battle.database.packs.meanings import TRAIT_SUBJECTS
from tui_battle.database.packs.validation.findings import Findings, Mention, Trail, quote

Constraint: TypeAlias = Callable[[dict[str, Any], Trail, Findings], None]

MAX_TROOP = 24
_COUNTS = ("attack_hits", "moves")
_SHARES = (
    "hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg", "attack_state", "extra_action",
)  # fmt: skip
_LARGEST_SHARE = 4
"""Enough to outweigh any other trait, and less than anyone means as a percentage."""


def _trait(trait: dict[str, Any], trail: Trail, findings: Findings) -> None:
    kind, subject, value = trait["kind"], trait.get("of", ""), trait.get("value", 1)
    if kind in TRAIT_SUBJECTS and not subject:
        findings.add((*trail, "of"), f"is missing; a trait of kind {kind!r} needs it")
    elif TRAIT_SUBJECTS.get(kind):
        findings.mentions.append(Mention((*trail, "of"), TRAIT_SUBJECTS[kind], subject))
    elif subject and kind not in TRAIT_SUBJECTS:
        findings.add((*trail, "of"), f"means nothing to a trait of kind {kind!r}; narrow it with `when`")
    if isinstance(value, str):
        if kind not in LIVE:
            advice = f"use `when` to make it conditional. Only {', '.join(LIVE)} take a formula"
            findings.add((*trail, "value"), f"must be a number, with no quotes; {advice}")
    elif kind in _SHARES and abs(value) > _LARGEST_SHARE:
        findings.add((*trail, "value"), f"is a share of 1; for {value:g}% write {value / 100:g}")
    elif kind in _COUNTS and abs(value) > MAX_REPEATS:
        findings.add((*trail, "value"), f"must be from -{MAX_REPEATS} to {MAX_REPEATS}, not {value}")


def _audience(effect: dict[str, Any], trail: Trail, findings: Findings) -> None:
    on = effect.get("on", "target")
    form, _, subject = on.partition(":")
    is_place = form == "enemy" and subject.isdecimal() and len(subject) <= 2
    if form == "actor" and subject:
        findings.mentions.append(Mention((*trail, "on"), "actors", subject))
    elif not (on in GROUPS or is_place or (form == "actor_in" and subject)):
        advice = findings.advice(on, (*GROUPS, "actor:ID", "enemy:0", "actor_in:VARIABLE"))
        findings.add((*trail, "on"), f"{quote(on)} is nobody{advice}")


def _choices(step: dict[str, Any], trail: Trail, findings: Findings) -> None:
    if not step["options"]:
        findings.add((*trail, "options"), "needs at least one option")
    elif len(step["labels"]) != len(step["options"]):
        findings.add((*trail, "labels"), f"needs one label for each of the {len(step['options'])} options")


def _time_limit(prompt: dict[str, Any], trail: Trail, findings: Findings) -> None:
    if prompt.get("time_ms") == 0:
        findings.add((*trail, "time_ms"), "leaves no time at all; write -1 for no limit")


def _troop(troop: dict[str, Any], trail: Trail, findings: Findings) -> None:
    if not 1 <= len(troop.get("members", ())) <= MAX_TROOP:
        findings.add((*trail, "members"), f"needs from 1 to {MAX_TROOP} enemies")


def _system(system: dict[str, Any], trail: Trail, findings: Findings) -> None:
    if system.get("battle_system", "turns") != "turns" and system.get("rules", "classic") != "classic":
        findings.add((*trail, "battle_system"), "only the classic rules have time progress")
    if "hp" in system.get("pools", ()):
        findings.add((*trail, "pools", "hp"), "each battler has its own HP; give this pool another key")


_CONSTRAINTS: dict[type, Constraint] = {
    Trait: _trait,
    BattlerEffect: _audience,
    Choices: _choices,
    Mash: _time_limit,
    Sequence: _time_limit,
    System: _system,
    Troop: _troop,
}


def constraints_on(record: type) -> list[Constraint]:
    return [_CONSTRAINTS[base] for base in record.__mro__ if base in _CONSTRAINTS]
