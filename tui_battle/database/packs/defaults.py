"""Fill in what a pack may leave unsaid."""

from typing import Any

from tui_battle.database.model.records import ENEMY_ATTACK, HOSTILE_SCOPES, Skill
from tui_battle.database.model.system import System
from tui_battle.database.packs.layout import ART_TABLES
from tui_battle.database.packs.validation.findings import SECTIONS, Findings, Mention

_FILLED_IN = {"id", "number", "name", "class", "actions"}


def name_from(key: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in key.replace("_", " ").split()) or key


def fill_defaults(tables: dict[str, Any], title: str, findings: Findings) -> None:
    system = tables["system"]
    system.setdefault("title", title)
    system["party"] = system.get("party") or list(tables["actors"])
    _arm_enemies(tables)
    for name, table in tables.items():
        if name not in SECTIONS:
            _identify(name, table)
    for skill in tables["skills"].values():
        if skill.get("target", Skill().target) not in HOSTILE_SCOPES:
            skill.setdefault("hit_type", "certain")
    for piece in tables["equipment"].values():
        if piece.get("kind") == "weapon":
            piece.setdefault("slot", next(iter(system.get("slots", ())), ""))
    _default_to_key(tables, "actors", "class", "classes", findings)
    _default_to_key(tables, "actors", "sprite", "sprites", findings)
    _default_to_key(tables, "enemies", "sprite", "sprites", findings)


def _arm_enemies(tables: dict[str, Any]) -> None:
    """One with no actions uses the attack skill, unless its figures hang on the player's timing."""
    unarmed = [enemy for enemy in tables["enemies"].values() if not enemy.get("actions")]
    system = {"rules": System().rules, "attack_skill": System().attack_skill} | tables["system"]
    key = system["attack_skill"]
    if unarmed and system["rules"] != "classic" and tables["skills"].get(key, {}).get("command"):
        key = ENEMY_ATTACK
        plain = {"name": "Attack", "damage": {"formula": "a.atk"}, "motion": "strike", "animation": "hit"}
        tables["skills"].setdefault(key, plain)
    for enemy in unarmed:
        enemy["actions"] = [{"skill": key}]


def _identify(name: str, table: dict[str, Any]) -> None:
    for number, (key, entry) in enumerate(table.items(), 1):
        entry["id"] = key
        if name not in ART_TABLES:
            entry["number"] = number
            entry["name"] = entry.get("name") or name_from(key)


def _default_to_key(tables: dict[str, Any], name: str, field: str, kind: str, findings: Findings) -> None:
    damaged = {fault.entry for fault in findings.faults}
    for key, entry in tables[name].items():
        if not entry.get(field):
            # An entry that was left out whole has been reported once already.
            is_stub = f"{name}.{key}" in damaged and entry.keys() <= _FILLED_IN
            entry[field] = key
            if not is_stub:
                findings.mentions.append(Mention((name, key, field), kind, key, implied=True))
