import shutil

import msgspec
import pytest
from msgspec.structs import replace

from tests.campaign.walking import PACK, fight, find, manage, pick, retold, run_at, short_walk, walk
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command, IllegalAnswerError
from tui_battle.battle.protocol.setup import Member
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.state import Camp, Fight, Lesson, Meeting, RunState, Shop, Spoils
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load


def hp(run):
    return [member.hp for member in run.status().members]


def hurt(*figures):
    return tuple(Member(actor=actor, hp=left) for actor, left in zip(("ada", "bo"), figures, strict=True))


def test_a_run_goes_from_its_opening_through_each_act_to_its_ending():
    run = Run.begin(short_walk(), Start(1), name="Zed")

    told = [(r.kind, r.text) for r in walk(run) if r.kind in ("opening", "act", "lesson", "ending")]

    assert [kind for kind, _ in told] == ["opening", "act", "lesson", "act", "ending"]
    assert told[-1][1] == "And Zed was home for tea."
    assert run.won and run.request is None
    with pytest.raises(IllegalAnswerError, match="over"):
        run.answer(Command("continue"))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  ", "Ada"), ("Bartholomew", "Bartholo"), ("a\x1b\tb ", "a b"), ("[b]Imp", "[b]Imp")],
)
def test_a_name_is_tidied_and_cut_to_length(typed, kept):
    assert Run.begin(short_walk(), Start(1), name=typed).status().members[0].name == kept


def test_a_seed_decides_the_run():
    def story(seed):
        return repr(list(walk(Run.begin(short_walk(), Start(seed)))))

    assert story(5) == story(5) != story(6)


@pytest.fixture(scope="module", params=["classic", "duo", "relay"])
def database(request, tmp_path_factory):
    pack = shutil.copytree(PACK, tmp_path_factory.mktemp(request.param) / "pack")
    cast = (pack / "cast.toml").read_text(encoding="utf-8")
    (pack / "cast.toml").write_text(cast.replace('"classic"', f'"{request.param}"'), encoding="utf-8")
    return load(str(pack))


@pytest.mark.parametrize("seed", range(4))
def test_random_play_always_has_a_way_on_and_its_state_alone_resumes_it(database, seed):
    run = Run.begin(database, Start(seed))

    for request in walk(run, seed, managing=0.4):
        status = run.status()
        assert all(0 < member.hp <= member.mhp for member in status.members)
        assert status.points_used <= status.points and status.gold >= 0
        assert all(count > 0 for count in run.state.party.bag.values())
        copy = msgspec.json.decode(msgspec.json.encode(run.state), type=RunState)
        assert repr(Run(database, copy).request) == repr(request)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (Command("buy", "iron_pin"), "You need 480 G more"),
        (Command("use", "tonic", "ada"), "nothing"),
        (Command("wear", "sword", "ada"), "not one of"),
        (Command("open"), "not one of"),
        (Command("go", "x"), "not one of"),
    ],
)
def test_an_illegal_answer_says_why_and_changes_nothing(answer, why):
    run = run_at(Shop(("iron_pin",)))
    before = msgspec.json.encode(run.state)

    with pytest.raises(IllegalAnswerError, match=why):
        run.answer(answer)

    assert msgspec.json.encode(run.state) == before


def test_only_the_battle_asked_for_counts_and_only_once_it_is_over():
    run = run_at(Fight("one", "fight"))

    with pytest.raises(IllegalAnswerError):
        run.finish_battle(Battle(short_walk(), run.request.setup))
    with pytest.raises(IllegalAnswerError):
        manage(run, "Equipment", "Ada", "Weapon", "Take off")
    battle = fight(run)
    with pytest.raises(IllegalAnswerError):
        run.finish_battle(battle)


def test_a_win_carries_wounds_over_raises_the_fallen_and_offers_three_rewards():
    run = run_at(Fight("one", "fight"), members=hurt(30, 0))

    left = fight(run).party_after().members[0].hp

    assert hp(run) == [left + 15, 6 + 15]
    assert [option.verb for option in run.request.options] == ["take", "take", "take", "skip"]
    assert (run.facts()["last_stands"], run.facts()["knockouts"], run.facts()["unhurt"]) == (1, 1, 0)


def test_an_elite_offers_its_rare_rewards_first():
    run = run_at(Fight("gang", "elite"))

    fight(run)

    assert {option.key for option in run.request.options[:2]} == {"iron_pin", "pins"}


def test_nothing_is_offered_that_is_owned_known_used_up_or_for_someone_absent():
    prizes = ("sword", "ada:cleave", "cy:cleave", "pins", "tonic")
    members = (Member(actor="ada", skills=("cleave",)),)
    run = run_at(
        Fight("one", "story", prizes=prizes),
        members=members,
        bag={"sword": 1, "tonic": 1},
        upgrades={"pins": 1},
    )

    fight(run)

    assert [option.key for option in run.request.options] == ["tonic", ""]


def test_an_ambush_pays_double():
    run = run_at(Fight("two", "fight", "enemy"))

    fight(run)

    assert run.state.party.gold == 20 + 2 * 10


def test_fleeing_goes_on_without_a_reward_and_only_ordinary_fights_allow_it():
    run = run_at(Fight("one", "fight", "party"))
    battle = Battle(short_walk(), run.request.setup)
    battle.advance()
    battle.answer(Command("escape"))
    battle.advance()

    run.finish_battle(battle)

    assert (run.request.kind, run.facts()["escapes"]) == ("map", 1)
    assert not run_at(Fight("gang", "elite")).request.setup.can_escape


def test_a_lesson_can_be_skipped_and_costs_nothing_even_if_lost():
    skipped, lost = (run_at(Lesson("Practice", "", "", "doom")) for _ in range(2))

    pick(skipped, "Skip it")
    pick(lost, "Try it")

    assert fight(lost).outcome == "defeat"
    assert lost.state == skipped.state


def test_a_lesson_announces_no_spoils_since_it_pays_none():
    run = run_at(Lesson("Practice", "", "", "errand"))
    pick(run, "Try it")

    battle = fight(run)

    assert (battle.outcome, battle.rewards.exp, battle.rewards.gold) == ("victory", 0, 0)


def test_a_troop_with_its_own_party_leaves_the_runs_untouched():
    run = run_at(Fight("errand", "story"), members=hurt(9, 9))
    party = run.state.party

    assert [(m.actor, m.level) for m in run.request.setup.party.members] == [("dot", 2), ("cy", 2)]
    fight(run)

    assert run.state.party == party


def test_a_retry_is_the_same_fight_with_the_same_party_and_new_dice():
    run = run_at(Fight("doom", "fight"))
    first = run.request.setup

    fight(run)
    pick(run, "Retry")

    assert run.request.setup != first == replace(run.request.setup, seed=first.seed)


def test_giving_up_ends_the_run_and_names_the_troop():
    run = run_at(Fight("doom", "fight"))

    fight(run)
    pick(run, "Give up")

    assert (run.over, run.won, run.state.ended_by) == (True, False, "doom")


def test_difficulty_scales_the_enemy():
    setup = run_at(Fight("one", "fight"), difficulty="story").request.setup

    assert (setup.enemy_hp, setup.enemy_damage) == (0.8, 0.6)


def test_a_new_act_restores_everyone():
    run = Run.begin(retold(normal=replace(short_walk().tale.normal, healing=0, rest=0)), Start(1))

    next(request for request in walk(run) if request.title == "The Top")

    assert all(member.hp == member.mhp for member in run.status().members)


def test_a_shop_sells_supplies_freely_and_stock_once_and_buys_at_half():
    run = run_at(Shop(("tonic", "sword")), gold=60)

    for labels in (["Tonic"], ["Tonic"], ["Sword"], ["Keep it in the bag"], ["Sell", "Sword"]):
        pick(run, *labels)

    assert (run.state.party.bag, run.state.party.gold, run.facts()["spent"]) == ({"tonic": 4}, 30, 40)
    assert find(run.request.options, "Sword").refusal


def test_a_camp_rests_or_trains():
    rested, trained = (run_at(Camp(("vigour",)), members=hurt(10, 50)) for _ in range(2))

    pick(rested, "Rest")
    pick(trained, "Vigour")

    assert hp(rested) == [40, 60]
    assert [(member.hp, member.mhp) for member in trained.status().members] == [(15, 65), (55, 65)]


def test_a_skill_that_is_picked_is_known():
    run = run_at(Spoils(("ada:cleave",)))

    pick(run, "Cleave")

    assert find(run.party_menu(), "Skills", "Ada", "Cleave").detail == "2 MP"


def test_an_event_spells_out_its_odds_and_refuses_what_the_party_cannot_do():
    options = run_at(Meeting("well"), gold=4).request.options

    assert [option.refusal for option in options] == ["You need 6 G more.", "", "", "You have no sword."]
    assert options[1].help == "Gain Heart Pin (75% chance). Everyone loses 100% HP (25% chance)."
    assert run_at(Meeting("stile")).request.options[1].refusal == "You need Rock in the bag."


def test_a_gamble_goes_either_way_and_never_kills():
    outcomes = set()
    for seed in range(20):
        run = run_at(Meeting("well"), seed=seed)
        pick(run, "Climb down")
        outcomes.add((run.facts()["has:heart_pin"], *hp(run)))

    assert outcomes == {(1, 60, 60), (0, 1, 1)}


def test_an_opening_won_at_an_event_lasts_for_one_battle():
    run = run_at(Meeting("well"), Fight("one", "story"), Fight("two", "story"))
    pick(run, "Toss a coin")
    pick(run, "Continue")

    assert [fight(run).setup.opening for _ in range(2)] == ["party", "normal"]


def test_a_fight_at_an_event_pays_its_own_prize():
    run = run_at(Meeting("well"))
    pick(run, "Shout")
    pick(run, "Continue")

    assert fight(run).setup.opening == "enemy"
    assert [option.label for option in run.request.options] == ["Sword", "Take nothing"]
