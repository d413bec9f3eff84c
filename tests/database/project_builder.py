"""Writes small RPG Maker projects for tests.

    project = ProjectBuilder()                 # one actor, one enemy, one troop; mz=True for MZ
    spark = project.add("Skills", name="Spark", damage=damage("a.mat * 2"))
    project.page(command(101), command(401, "Hello"), turnValid=True)
    database = project.read(tmp_path)          # or project.write(folder), which gives the root

Rows and `system` are plain JSON under RPG Maker's own names, and may be changed freely before writing.
"""

import json
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import astuple

from tui_battle.database.rpgmaker.files import find_project
from tui_battle.database.rpgmaker.reader import read_project


def trait(code, data_id=0, value=0):
    return {"code": code, "dataId": data_id, "value": value}


def effect(code, data_id=0, value1=0, value2=0):
    return {"code": code, "dataId": data_id, "value1": value1, "value2": value2}


def damage(formula="0", kind=1, element=0, variance=0, critical=False):
    return {
        "formula": formula,
        "type": kind,
        "elementId": element,
        "variance": variance,
        "critical": critical,
    }


def action(skill, condition=0, x=0, y=0, rating=5):
    return {
        "skillId": skill, "rating": rating,
        "conditionType": condition, "conditionParam1": x, "conditionParam2": y,
    }  # fmt: skip


def member(enemy, hidden=False):
    return {"enemyId": enemy, "x": 0, "y": 0, "hidden": hidden}


def command(code, *parameters, indent=0):
    return {"code": code, "indent": indent, "parameters": list(parameters)}


def block(*commands):
    """The commands one level further in, with the blank line that the editor ends a block with."""
    return [line | {"indent": line["indent"] + 1} for line in (*commands, command(0))]


def when(commands, **conditions):
    """A page of a map's event."""
    return {"conditions": conditions, "list": [*commands, command(0)]}


def door(to):
    return command(201, 0, to, 0, 0, 0, 0)


def fight(troop, can_escape=False, can_lose=False):
    return command(301, 0, troop, can_escape, can_lose)


def say(text):
    return [command(101, "", 0, 0, 2), *(command(401, line) for line in text.split("\n"))]


USABLE = {
    "description": "", "damage": damage(kind=0), "effects": [], "scope": 1, "occasion": 1, "hitType": 0,
    "successRate": 100, "repeats": 1, "speed": 0, "tpGain": 0, "animationId": 0,
}  # fmt: skip
PIECE = {"description": "", "traits": [], "params": [0] * 8, "price": 10}
BLANK_ROWS = {
    "Actors": {"classId": 1, "initialLevel": 1, "maxLevel": 99, "equips": [0] * 5, "traits": []},
    "Classes": {
        "params": [[base + level for level in range(100)] for base in (199, 29, 19, 9, 19, 9, 19, 9)],
        "expParams": [30, 20, 30, 30], "learnings": [],
        "traits": [trait(22, 0, 1), trait(41, 1), trait(51, 1), trait(52, 1)],
    },
    "Skills": USABLE | {
        "stypeId": 1, "mpCost": 0, "tpCost": 0, "requiredWtypeId1": 0, "requiredWtypeId2": 0,
        "message1": "", "message2": "",
    },
    "Items": USABLE | {"scope": 7, "itypeId": 1, "consumable": True, "price": 10},
    "Weapons": PIECE | {"etypeId": 1, "wtypeId": 1, "animationId": 0},
    "Armors": PIECE | {"etypeId": 2, "atypeId": 1},
    "Enemies": {
        "params": [100, 10, 10, 10, 10, 10, 10, 10], "traits": [trait(22, 0, 1)], "actions": [action(1)],
        "exp": 5, "gold": 3, "dropItems": [], "battlerName": "", "battlerHue": 0,
    },
    "Troops": {"members": [member(1)], "pages": []},
    "States": {
        "traits": [], "restriction": 0, "priority": 50, "autoRemovalTiming": 0, "minTurns": 1, "maxTurns": 1,
        "removeByDamage": False, "chanceByDamage": 100, "removeByRestriction": False,
        "removeAtBattleEnd": False, "message1": "", "message2": "", "message3": "", "message4": "",
    },
    "CommonEvents": {"list": [command(0)], "trigger": 0, "switchId": 1},
}  # fmt: skip


class ProjectBuilder:
    def __init__(self, mz=False):
        self.tables = {table: [None] for table in BLANK_ROWS}
        self.maps = {}
        self.system = {
            "gameTitle": "Test Project", "currencyUnit": "G", "partyMembers": [1], "testBattlers": [],
            "elements": ["", "Blunt", "Fire"], "skillTypes": ["", "Magic"],
            "equipTypes": ["", "Weapon", "Shield", "Head", "Body", "Charm"],
            "switches": [""] * 21, "variables": [""] * 21, "optSideView": False,
            "terms": {"basic": [], "commands": [], "params": [], "messages": {}},
        } | ({"battleSystem": 0} if mz else {})  # fmt: skip
        user = "%1" if mz else ""
        self.add("States", name="Down", restriction=4, priority=100)
        self.add("States", name="Braced", traits=[trait(62, 1)], autoRemovalTiming=2, removeAtBattleEnd=True)
        hit = damage("a.atk * 2 - b.def", element=-1)
        self.add(
            "Skills",
            name="Attack",
            stypeId=0,
            hitType=1,
            animationId=-1,
            damage=hit,
            message1=user + " hits!",
        )
        self.add("Skills", name="Guard", stypeId=0, scope=11, speed=2000, effects=[effect(21, 2, 1)])
        self.add("Classes", name="Wanderer")
        self.add("Actors", name="Ansa")
        self.add("Enemies", name="Mudling")
        self.add("Troops", name="One Mudling")

    def add(self, table, **fields):
        """Append a row to a table, named as its file is, and give its id."""
        rows = self.tables.setdefault(table, [None])
        rows.append({"id": len(rows), "name": "", "note": ""} | deepcopy(BLANK_ROWS.get(table, {})) | fields)
        return len(rows) - 1

    def row(self, table, number=1):
        return self.tables[table][number]

    def page(self, *commands, troop=1, span=0, **conditions):
        """Add a page to a troop. Without conditions, it runs as the battle opens."""
        page = {
            "conditions": conditions or {"turnValid": True},
            "list": [*commands, command(0)],
            "span": span,
        }
        self.row("Troops", troop)["pages"].append(page)

    def map(self, *pages, name="", encounters=(), **fields):
        """Add a map with an event for each page: a list of commands, or a `when`. The first is the start."""
        number = self.add("MapInfos", name=name or f"Field {len(self.maps) + 1}", parentId=0)
        self.system.setdefault("startMapId", number)
        events = [{"pages": [page if isinstance(page, dict) else when(page)]} for page in pages]
        table = [{"troopId": troop, "weight": 5, "regionSet": []} for troop in encounters]
        self.maps[f"Map{number:03}"] = {"encounterList": table, "events": [None, *events]} | fields
        return number

    def files(self):
        """The contents of the data folder, by file name."""
        documents = self.tables | self.maps | {"System": self.system}
        return {
            f"{name}.json": json.dumps(data, ensure_ascii=False).encode() for name, data in documents.items()
        }

    def write(self, root):
        (root / "data").mkdir(parents=True, exist_ok=True)
        for name, content in self.files().items():
            (root / "data" / name).write_bytes(content)
        return root

    def read(self, root):
        return read_project(find_project(self.write(root))).database

    def faults(self, root):
        return read_project(self.write(root) / "data").faults()


def spelt_out(value):
    """Records are equal only to themselves, and their encoding leaves out some defaults: compare these."""
    if isinstance(value, Struct):
        return type(value), spelt_out(astuple(value))
    return [spelt_out(each) for each in value] if isinstance(value, tuple) else value
