"""Writes the table of content into the README: `python -m tests.docs.counts`."""

import re
import tomllib
from collections import Counter
from pathlib import Path

from tui_battle.database.loading import BUILT_IN, load
from tui_battle.database.packs.built_in import content_root

README = Path(__file__).parents[2] / "README.md"


def counts_of(name):
    """A recolouring is not another drawing, and an upgrade or a challenge is not more gear."""
    database = load(name)
    rules = content_root() / f"common/rules/{database.system.rules}.toml"
    common = tomllib.loads(rules.read_text(encoding="utf-8"))
    sprites = [database.art.sprites[enemy.sprite] for enemy in database.enemies.values()]

    def own(table):
        return len(getattr(database, table).keys() - common.get(table, {}).keys())

    upgrades = {piece.upgrade for piece in database.equipment.values()}
    not_gear = [
        key for key, piece in database.equipment.items() if key in upgrades or piece.kind == "challenge"
    ]
    return database.tale.title, {
        "Kits": len(database.tale.kits),
        "Enemies": own("enemies"),
        "Drawings of them": len({sprite.pixels for sprite in sprites if not sprite.like}),
        "Bosses": sum(len(act.bosses) for act in database.tale.acts.values()),
        "Skills": own("skills"),
        "Gear": own("equipment") - len(not_gear),
        "Items": own("items"),
        "Events": len(database.tale.events),
        "Achievements": len(database.tale.achievements),
    }


def counts():
    tales = dict(map(counts_of, BUILT_IN))
    return tales | {"In all": sum(map(Counter, tales.values()), Counter())}


def up_to_date_readme():
    rows = counts()
    headings = ["", *rows["In all"]]
    table = [headings, ["---"] * len(headings), *([name, *row.values()] for name, row in rows.items())]
    text = "".join(f"| {' | '.join(map(str, row))} |\n" for row in table)
    return re.sub(r"(?s)(?<=<!-- content -->\n).*?(?=<!-- end -->)", text, README.read_text(encoding="utf-8"))


if __name__ == "__main__":
    README.write_text(up_to_date_readme(), encoding="utf-8")
