"""Kits, relics, forks, rerolls, retries and the ladder: what a tale can opt into."""

from datetime import date

import pytest
from msgspec.structs import replace

from tests.campaign.walking import fight, find, long_walk, pick
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import IllegalAnswerError
from tui_battle.campaign.bot import decide
from tui_battle.campaign.run.party import heroes_of
from tui_battle.campaign.run.rewards import deal
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.seeds import daily_seed
from tui_battle.campaign.run.state import Camp, Fight, Reading, Shop, Spoils
from tui_battle.campaign.start import Start, StartError, daily_start, locks, read_run_code, run_code


@pytest.fixture
def walk_with_extras():
    return long_walk()


@pytest.fixture
def at(walk_with_extras):
    """A run with just these stops on its agenda."""

    def run_at(*stops, bag=None, **start):
        state = Run.begin(walk_with_extras, Start(1, **start)).state
        state.agenda = list(stops)
        state.party = replace(state.party, bag=state.party.bag | (bag or {}))
        return Run(walk_with_extras, state)

    return run_at


def heroes(run):
    return heroes_of(run.database, run.state.party)


def test_a_kit_brings_its_own_party_gear_and_purse(at):
    run = at(kit="rich")
    cy = run.state.party.members[0]
    assert (run.state.name, cy.equips[0], cy.badges) == ("Cy", "club", ("heart_pin",))
    assert (run.state.party.gold, run.state.party.bag) == (120, {"tonic": 2, "crown": 1})
    assert [(hero.hp, hero.stats.mhp) for hero in heroes(run).values()] == [(77, 77), (60, 60)]


def test_the_first_kit_is_the_usual_one(at):
    assert at().state.kit == "plain"


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"kit": "poor"}, "plain, rich"),
        ({"rung": 4}, "1 to 3"),
        ({"rung": 1, "difficulty": "hard"}, "normal"),
    ],
)
def test_a_start_that_the_tale_lacks_is_refused(at, start, message):
    with pytest.raises(StartError, match=message):
        at(**start)


def test_a_relic_strengthens_everyone_from_the_bag_and_cannot_be_sold(at):
    plain, run = at(), at(Shop(()), bag={"banner": 1})
    assert [hero.stats.atk - heroes(plain)[key].stats.atk for key, hero in heroes(run).items()] == [5, 5]
    assert [sale.key for sale in find(run.request.options, "Sell").children] == ["tonic"]


def test_a_rung_holds_every_challenge_below_it(at):
    run = at(Fight("one", "fight", "party"), rung=3)
    foe = Battle(run.database, run.request.setup).view().troop[0]
    assert (foe.mhp, run.request.setup.opening) == (30, "normal")
    assert at(Fight("one", "fight", "party"), rung=2).request.setup.opening == "party"
    assert find(at(Shop(("tonic",)), rung=2).request.options, "Tonic").detail.startswith("20 ")
    assert find(at(Camp(()), rung=2).request.options, "Rest").gift.heal == 0.25


def test_a_relic_can_pay_more_and_offer_less(at):
    run = at(Fight("one", "fight"), kit="rich")
    fight(run)
    assert run.state.party.gold == 130
    assert len(run.state.agenda[-1].prizes) == 2


def test_a_fork_takes_the_place_of_its_skill_for_all_who_know_it(at):
    run = at(Camp(()), Camp(()), kit="rich")
    pick(run, "Train", "Cleave", "Sweep")
    assert [[skill.id for skill in hero.skills()] for hero in heroes(run).values()] == [["sweep"], ["sweep"]]
    assert [row.key for row in find(run.request.options, "Train").children] == ["attack"]
    pick(run, "Train", "Attack", "Haymaker")
    assert heroes(run)["cy"].stats.attack.id == "haymaker"
    assert [skill.id for skill in heroes(run)["cy"].skills()] == ["sweep"]


def test_a_shop_upgrades_a_piece_where_it_is_worn(at):
    run = at(Shop(()), kit="rich")
    pick(run, "Upgrade", "Club")
    assert (run.state.party.members[0].equips[0], run.state.party.gold) == ("mace", 105)
    assert run.state.party.bag == {"tonic": 2, "crown": 1}


def test_a_reroll_shows_other_prizes_and_costs_more_each_time(at):
    first = ("tonic", "rock", "sword")
    run = at(Spoils(first, source="fight"))
    pick(run, "Reroll")
    assert not set(first) & set(run.state.agenda[0].prizes)
    pick(run, "Reroll")
    assert run.state.party.gold == 5
    assert find(run.request.options, "Reroll").refusal


def test_each_new_level_offers_a_choice_before_the_spoils(at):
    run = at(Fight("king", "fight"), Fight("king", "fight"))
    fight(run)
    assert run.request.title == "Pick a reward"
    pick(run, "Take nothing")
    fight(run)
    assert (run.facts()["level"], run.request.title) == (2, "A new level")
    pick(run, "Vigour")
    assert run.request.title == "Pick a reward"


def test_retries_run_out(at):
    run = at(Fight("doom", "fight"))
    for _ in range(2):
        fight(run)
        pick(run, "Retry")
    fight(run)
    with pytest.raises(IllegalAnswerError, match="no retries"):
        pick(run, "Retry")
    assert (run.state.log.last_blow.who, run.state.log.last_blow.move) == ("Doom", "Crush")
    assert at(rung=2).retries_left == 1
    assert at(difficulty="story").retries_left is None


def test_a_game_of_timing_cannot_end_the_run(at):
    run = at(Fight("doom", "game"))
    fight(run)
    assert (run.request.kind, run.facts()["battles"]) == ("map", 0)


def test_locked_prizes_and_those_for_someone_absent_are_not_offered(at):
    pool = ["sword", "banner", "cy_charm"]
    run, rich = at(locked=("sword",)), at(kit="rich")
    assert deal(run.database, run.state, 3, pool) == ("banner",)
    assert set(deal(rich.database, rich.state, 3, pool)) == set(pool)


def test_an_achievement_opens_what_it_names(walk_with_extras):
    assert list(locks(walk_with_extras.tale, {"home"})) == ["rich", "sword", "banner"]
    assert not locks(walk_with_extras.tale, {"royalist"})


def test_a_paragraph_is_read_only_if_its_condition_holds(at):
    text = "{with:bo} Bo waves.\n\n{not with:bo} Nobody waves.\n\nOn they go."
    assert at(Reading("story", "", text)).request.text == "Bo waves.\n\nOn they go."
    assert at(Reading("story", "", text), kit="rich").request.text == "Nobody waves.\n\nOn they go."


@pytest.mark.parametrize("seed", range(4))
def test_the_boss_that_the_map_names_is_the_one_that_is_met(walk_with_extras, seed):
    run = Run.begin(walk_with_extras, Start(seed, "story", kit="rich"))
    named = set()
    while run.state.act == 0:
        named.add(run.boss)
        fight(run) if run.request.setup else run.answer(decide(run))
    [met] = [name for act, kind, name in run.state.log.route if (act, kind) == (0, "boss")]
    assert [run.database.troops[boss].name for boss in named] == [met]
    assert set(run.state.log.dealt) >= {"Cy", "Dot"}


@pytest.mark.parametrize(
    "start",
    [
        Start(7, "hard", kit="rich", locked=("banner",)),
        Start(-3, kit="plain", rung=2),
        Start(2**60, kit="plain"),
    ],
)
def test_a_code_among_pasted_lines_starts_the_same_run(walk_with_extras, start):
    tale = walk_with_extras.tale
    code = run_code(tale, Run.begin(walk_with_extras, start).state)
    assert read_run_code(tale, f"I won!\r\ntui-battle play walk --seed {code.lower()}\r\n") == start
    assert read_run_code(tale, "a plain seed") is None


def test_one_tales_code_starts_no_other(walk_with_extras):
    tale = walk_with_extras.tale
    code = run_code(tale, Run.begin(walk_with_extras, Start(7, kit="plain")).state)
    with pytest.raises(StartError, match="another tale"):
        read_run_code(replace(tale, title="The Long Walk"), code)


def test_a_daily_run_has_its_own_kit_and_two_rules(walk_with_extras):
    tale = walk_with_extras.tale
    starts = [daily_start(tale, daily_seed(date(2030, 1, day))) for day in (1, 2)]
    assert {start.kit for start in starts} == {"plain", "rich"}
    state = Run.begin(walk_with_extras, starts[0]).state
    assert len(state.party.bag.keys() & set(tale.daily)) == 2
    assert read_run_code(tale, run_code(tale, state)) == starts[0]
