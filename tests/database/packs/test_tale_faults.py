import pytest
from msgspec.structs import replace

from tests.campaign.walking import retold, short_walk
from tests.database.packs.shelves import TALE
from tui_battle.database.model.tale import (
    Achievement,
    Choice,
    Difficulty,
    Result,
    Reward,
    Scene,
    TaleEvent,
    prize_of,
)
from tui_battle.database.packs.validation.tale_faults import tale_faults


def act(**changes):
    return {"acts": {"hill": replace(short_walk().tale.acts["hill"], **changes)}}


def event(*choices):
    return {"events": short_walk().tale.events | {"x": TaleEvent(name="X", text="", choices=choices)}}


def test_a_fault_in_a_kit_names_the_kit(pack):
    fault = pack.fault(TALE + '[tale.kits.rich]\nname = "Rich"\nparty = ["adda"]')

    assert (fault.entry, fault.field) == ("tale.kits.rich", "party")


def test_guessing_at_wrong_keys_stops_before_it_gets_slow():
    items = {f"tonic_{number}": short_walk().items["tonic"] for number in range(3000)}
    database = retold(level_rewards=tuple(f"tonc_{number}" for number in range(20)))
    faults = list(tale_faults(replace(database, items=database.items | items)))

    assert len(faults) == 20 and 0 < sum("did you mean" in message for *_, message in faults) < 10


def test_a_prize_is_an_item_a_piece_a_skill_or_a_named_reward():
    names = [prize_of(short_walk(), key).name for key in ("tonic", "sword", "bo:cleave", "purse")]

    assert names == ["Tonic", "Sword", "Cleave", "Fat Purse"]
    assert prize_of(short_walk(), "cleave") is None


@pytest.mark.parametrize(
    ("changes", "place", "message"),
    [
        ({"party": ("ada", "ada")}, "tale party", "twice"),
        ({"named": "cy"}, "tale named", "no member"),
        ({"bag": {"tonic": 0}}, "tale bag", "at least 1"),
        ({"hard": Difficulty(healing=20)}, "tale hard", "shares"),
        (act(early=("onne",)), "tale.acts.hill early", "did you mean 'one'?"),
        (act(bosses=()), "tale.acts.hill bosses", "needs a troop"),
        (act(rewards=("ada:cleeve",)), "tale.acts.hill rewards", "did you mean 'cleave'?"),
        (act(stock=("purse",)), "tale.acts.hill stock", "no price"),
        (act(route=(("fight",) * 4,)), "tale.acts.hill route", "1 to 3 places"),
        (
            act(scenes=(Scene(name="", text="", lesson=True),)),
            "tale.acts.hill scenes[0].lesson",
            "needs a fight",
        ),
        (event(Choice(label="Pay", gold=-1)), "tale.events.x choices", "always go on"),
        (event(Choice(label="", prizes=("sword",))), "tale.events.x choices[0].prizes", "won in a fight"),
        (
            event(Choice(label="", gamble=(Result(weight=0),))),
            "tale.events.x choices[0].gamble[0].weight",
            "at least 1",
        ),
        (
            {"rewards": short_walk().tale.rewards | {"x": Reward(name="", joins="eve")}},
            "tale.rewards.x joins",
            "no actor 'eve'",
        ),
        (
            {"achievements": {"x": Achievement(name="", description="", needs={"flag:wish": 1})}},
            "tale.achievements.x needs",
            "did you mean 'flag:wished'?",
        ),
    ],
)
def test_a_fault_in_a_tale_names_its_entry_and_field(changes, place, message):
    [(entry, field, said)] = tale_faults(retold(**changes))

    assert f"{entry} {field}" == place
    assert message in said
