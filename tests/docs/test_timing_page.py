from tests.docs.reference import DOCS
from tests.docs.test_makers_manual import examples, new_pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.players.player import Player, play_out
from tui_battle.battle.protocol.requests import Timing
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load


def test_the_examples_make_a_pack_whose_lesson_asks_for_a_block_and_then_a_parry(tmp_path):
    folder = new_pack(tmp_path / "farm", "duo", [])
    system, *rest = (text for _, text in examples(DOCS / "timing.md"))
    (folder / "timing.toml").write_text("\n".join([system, *rest]), encoding="utf-8")
    database = load(str(folder))
    battle = Battle(database, make_setup(database, "first_steps"))

    play_out(battle, Player())

    assert battle.answers == [Timing("good", 1, 1), Timing("perfect", 1, 1, parry=True)]
