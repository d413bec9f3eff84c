"""Low Tide's tricks and boss phases, played through the battle's door."""

import pytest

from tests.battle.kit import Fight
from tui_battle.battle import roster
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.badges import total_points
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import ChoiceRequest, Choose, Command
from tui_battle.battle.protocol.timing import failed, passed
from tui_battle.database.loading import load

TALE = load("relay")
GAMES = [choice.fight for event in TALE.tale.events.values() for choice in event.choices if choice.game]
NEWCOMERS = ("dab", "pop", "ohm")


def fight(troop, **setup):
    return Fight(TALE, troop, level=TALE.troops[troop].level, **setup)


def act(battle, hero, verb, key="", target=""):
    if battle.request.actor != battle[hero].key:
        battle.do("switch", battle[hero].key)
    battle.do(verb, key, target)


def heal(battle):
    for hero in battle.battle.state.heroes:
        hero.gain_hp(99)


def wait_until(battle, turn):
    while battle.battle.turn < turn:
        heal(battle)
        battle.do("pass")
    heal(battle)


def skip_drills(battle):
    while isinstance(battle.request, ChoiceRequest):
        battle.answer(Choose(1))
    return battle


def used(battle):
    return [skill for _, skill in battle.moves()]


def wearing(troop, hero, *medals):
    party = roster.make_party(TALE, TALE.troops[troop].level)
    members = tuple(
        type(member)(actor=member.actor, level=member.level, badges=medals if member.actor == hero else ())
        for member in party.members
    )
    return fight(troop, party={"members": members, "bag": {}})


@pytest.mark.parametrize("troop", [key for key in TALE.troops if key not in GAMES])
def test_every_troop_ends_under_a_random_player(troop):
    battle = Battle(TALE, roster.make_setup(TALE, troop, seed=1, can_retry=False), reporting=False)
    play_out(battle, make_player("random", 1, 0.5))
    assert battle.outcome in ("victory", "defeat", "escape")
    assert not battle.unsupported


def test_the_first_fight_is_won_by_someone_who_only_attacks_and_misses_every_press():
    battle = fight("neighbours", timing=failed)
    skip_drills(battle)
    while not battle.battle.over:
        battle.do("pass" if battle.refusal(Command("attack")) else "attack")
    assert battle.battle.outcome == "victory"


def test_a_digger_comes_within_reach_when_a_fight_drags_on():
    battle = skip_drills(fight("target_practice"))
    wait_until(battle, 5)
    assert battle["lugger"].position == "underground"
    wait_until(battle, 6)
    assert battle["lugger"].position == "ground"


@pytest.mark.parametrize("kit", TALE.system.kits, ids=lambda kit: f"rank {kit.level}")
def test_a_kit_fits_its_medal_budget(kit):
    worn = sum(TALE.equipment[key].points for keys in kit.wears.values() for key in keys)
    assert worn <= total_points(TALE, roster.make_party(TALE, kit.level))


def test_descriptions_fit_on_one_line():
    tables = (TALE.skills, TALE.items, TALE.equipment, TALE.states, TALE.enemies)
    assert not [
        key for table in tables for key, entry in table.items() if not 0 < len(entry.description) <= 70
    ]


def test_a_gull_left_in_the_air_steals_and_leaves():
    battle = fight("chip_shop")
    stock = sum(battle.battle.state.bag.values())
    wait_until(battle, 3)
    assert "make_off" in used(battle)
    assert sum(battle.battle.state.bag.values()) == stock - 1


def test_a_pincushion_fires_back_unless_it_is_flipped_first():
    hasty, careful = fight("sharp_practice"), fight("sharp_practice")
    act(careful, "hob", "attack")
    for battle in (hasty, careful):
        act(battle, "pop", "attack", target="pincushion")
    assert "spine" in used(hasty)
    assert "spine" not in used(careful)


@pytest.mark.parametrize(("flips", "falls"), [(1, True), (2, False)])
def test_it_takes_two_flips_to_spoil_the_barons_guillotine(flips, falls):
    battle = fight("baron")
    wait_until(battle, 3)
    act(battle, "pop", "relay", battle["hob"].key)
    for _ in range(flips):
        act(battle, "hob", "attack")
    wait_until(battle, 4)
    assert ("guillotine" in used(battle)) == falls


@pytest.mark.parametrize(("shot", "casts"), [(("attack", ""), 1), (("skill", "double_pop"), 0)])
def test_it_takes_four_hits_to_stop_the_widow_casting_off(shot, casts):
    battle = fight("widow")
    battle["wrackwall"].gain_hp(-99)
    wait_until(battle, 3)
    act(battle, "pop", *shot, target="widow_tangle")
    act(battle, "hob", "attack")
    act(battle, "nudi", "attack")
    wait_until(battle, 4)
    assert used(battle).count("cast_off") == casts


def test_two_spells_spoil_the_spring_tide():
    battle = fight("moonlure")
    wait_until(battle, 3)
    assert [action.skill.id for action in battle["e0"].actions] == ["spring_tide"]
    battle["nudi"].budget = 2
    act(battle, "nudi", "attack")
    act(battle, "nudi", "attack")
    wait_until(battle, 4)
    assert "spring_tide" not in used(battle)


@pytest.mark.parametrize(
    ("troop", "boss", "share", "form"),
    [
        ("baron", "e0", 0.5, "baron_boiling"),
        ("widow", "e1", 0.5, "widow_inky"),
        ("moonlure", "e0", 0.6, "moonlure_eclipse"),
        ("moonlure", "e0", 0.3, "moonlure_blood"),
    ],
)
def test_a_wounded_boss_changes_form(troop, boss, share, form):
    battle = fight(troop)
    battle[boss].gain_hp(int(battle[boss].hp * share) - battle[boss].hp)
    battle.do("pass")
    assert battle[boss].kind == form


def test_a_double_pop_brings_down_a_steady_flier():
    battle = fight("escort_duty")
    act(battle, "pop", "skill", "double_pop", "nurse_halo")
    assert battle["nurse_halo"].position == "ground"
    assert "how_dare_you" in used(battle)


def test_a_flip_frees_whoever_lockjaw_has_swallowed():
    battle = fight("captains_table", actors=("pop", "hob", "nudi"))
    wait_until(battle, 2)
    assert "swallowed" in battle["pop"].stacks
    act(battle, "hob", "attack")
    assert "swallowed" not in battle["pop"].stacks


@pytest.mark.parametrize(("hero", "gets_up"), [("pop", True), ("nudi", False)])
def test_only_magic_keeps_a_herring_down(hero, gets_up):
    battle = fight("skeleton_crew")
    battle["e0"].gain_hp(1 - battle["e0"].hp)
    act(battle, hero, "attack", target="e0")
    assert battle["e0"].alive == gets_up


def test_a_felled_powder_pip_goes_off_among_its_friends():
    battle = fight("powder_room")
    battle["powder_pip"].gain_hp(1 - battle["powder_pip"].hp)
    act(battle, "pop", "attack", target="powder_pip")
    assert battle.damage_to("bilge_leech") == battle.damage_to("hatch_eel") == [4]


def test_a_bad_oyster_keeps_the_poison_medals_working():
    battle = wearing("baron", "pop", "bad_oyster", "venom_spur")
    wait_until(battle, 5)
    act(battle, "pop", "attack")
    assert battle.damage_to("e0") == [3 + 1 + 2 - 1]


def test_a_lifebelt_works_once():
    battle = wearing("baron", "pop", "lifebelt")
    for turn in (2, 3):
        battle["pop"].gain_hp(-99)
        while battle.battle.turn < turn:
            battle.do("pass")
    assert len(battle.events(events.Revived)) == 1


@pytest.mark.parametrize("kit", TALE.tale.kits.values(), ids=lambda kit: kit.name)
def test_every_kit_can_flip_cast_reach_everywhere_and_act_together(kit):
    attacks = [TALE.skills[TALE.actors[hero].attack] for hero in kit.party]
    assert {"ground", "air", "underground"} <= {place for attack in attacks for place in attack.reach}
    assert {"flip", "magic"} <= {tag for attack in attacks for tag in attack.tags}
    assert any(set(skill.team) == set(kit.party) for skill in TALE.skills.values())
    known = [key for hero in kit.party for key in (*TALE.classes[hero].learns, *kit.skills.get(hero, ()))]
    teams = [set(TALE.skills[key].team) for key in known if TALE.skills[key].team]
    assert teams
    assert all(team <= set(kit.party) for team in teams)


def test_a_team_skill_is_taught_only_to_the_hero_whose_part_its_motion_leads():
    lessons = [pair for reward in TALE.tale.rewards.values() for pair in reward.skills.items()]
    lessons += [(hero, key) for hero, job in TALE.classes.items() for key in job.learns]
    teachers = {}
    for hero, key in lessons:
        if TALE.skills[key].team:
            assert teachers.setdefault(key, hero) == hero
    assert teachers["skimmer"] == "hob"


def test_hard_is_nowhere_gentler_than_normal():
    hard, normal = TALE.tale.hard, TALE.tale.normal
    assert all(getattr(hard, figure) >= getattr(normal, figure) for figure in ("enemy_hp", "enemy_damage"))
    kindnesses = ("healing", "rest", "act_rest", "retries")
    assert all(getattr(hard, figure) <= getattr(normal, figure) for figure in kindnesses)


@pytest.mark.parametrize("troop", GAMES)
@pytest.mark.parametrize("timing", [passed, failed])
def test_a_game_is_won_by_timing_alone(troop, timing):
    assert (fight(troop, timing=timing, block=timing).battle.outcome == "victory") == (timing is passed)


def test_dab_lies_low_until_she_attacks_and_again_when_she_relays():
    battle = fight("canute", actors=NEWCOMERS)
    act(battle, "pop", "relay", battle["dab"].key)
    act(battle, "dab", "attack")
    assert "lying_low" not in battle["dab"].stacks
    act(battle, "dab", "relay", battle["ohm"].key)
    assert "lying_low" in battle["dab"].stacks


@pytest.mark.parametrize("block", [passed, failed])
def test_ohm_stores_the_blows_that_a_friend_takes_and_spends_them_on_discharge(block):
    battle = fight("conger", actors=NEWCOMERS, block=block, party={"bag": {}})
    wait_until(battle, 3)
    assert battle["ohm"].stacks["static"] == 2
    act(battle, "ohm", "skill", "discharge")
    assert battle.damage_to("e0") == [battle["ohm"].stats.atk + 2 + 2]
    assert "static" not in battle["ohm"].stacks


@pytest.mark.parametrize(("shots", "dives"), [(1, True), (2, False)])
def test_it_takes_two_shots_to_spoil_the_gullfathers_dive(shots, dives):
    battle = fight("gullfather")
    wait_until(battle, 3)
    act(battle, "hob", "relay", battle["pop"].key)
    for _ in range(shots):
        act(battle, "pop", "attack")
    wait_until(battle, 4)
    assert ("big_drop" in used(battle)) == dives


@pytest.mark.parametrize(
    ("turn", "hero", "move", "affronts"),
    [
        (1, "hob", ("skill", "shell_slam"), 1),
        (1, "hob", ("attack",), 0),
        (2, "hob", ("attack",), 1),
        (2, "pop", ("attack",), 0),
        (3, "pop", ("attack",), 1),
        (3, "hob", ("skill", "shell_slam"), 0),
    ],
)
def test_only_a_hit_that_breaks_the_turns_decree_affronts_canute(turn, hero, move, affronts):
    battle = fight("canute")
    wait_until(battle, turn)
    act(battle, hero, *move)
    assert battle["e0"].stacks.get("affronted", 0) == affronts


@pytest.mark.parametrize("weeded", [0, 2])
def test_the_gardener_is_healed_by_each_seedling_left_at_harvest(weeded):
    battle = fight("gardener", block=passed)
    wait_until(battle, 3)
    battle["gardener"].gain_hp(-30)
    before = battle["gardener"].hp
    for place in range(weeded):
        battle[f"e{place + 1}"].gain_hp(-99)
    wait_until(battle, 4)
    assert battle["gardener"].hp - before == 8 * (2 - weeded)


@pytest.mark.parametrize("rotates", [False, True])
def test_the_conger_bites_harder_unless_the_leader_changes(rotates):
    battle = fight("conger", block=passed)
    wait_until(battle, 2)
    if rotates:
        battle.do("rotate")
    wait_until(battle, 3)
    first, second = (hit.amount for hit in battle.events(events.Damaged) if hit.source == "e0")
    assert (second > first + 4) != rotates


@pytest.mark.parametrize(("timing", "returned"), [(failed, []), (passed, [3, 3])])
def test_blocked_cannonballs_hit_the_captain(timing, returned):
    battle = fight("captain", block=timing)
    wait_until(battle, 2)
    assert battle.damage_to("captain")[:2] == returned  # Barnacles may add a third


@pytest.mark.parametrize(("move", "rolls"), [(("attack",), True), (("skill", "skimmer"), False)])
def test_only_a_great_blow_spoils_the_pearls_debut(move, rolls):
    battle = fight("mother_pearl", block=passed)
    wait_until(battle, 3)
    act(battle, "hob", *move)
    wait_until(battle, 4)
    assert ("debut" in used(battle)) == rolls


@pytest.mark.parametrize(("hero", "counters"), [("pop", True), ("nudi", False)])
def test_southpaw_counters_all_but_the_back(hero, counters):
    battle = fight("undercard")
    act(battle, hero, "attack", target="southpaw")
    assert ("counterpunch" in used(battle)) == counters


def test_sepio_changes_colour_at_each_hit():
    battle = fight("matinee")
    act(battle, "pop", "attack", target="sepio")
    assert set(battle["sepio"].stacks) == {"blowproof"}
    act(battle, "nudi", "attack", target="sepio")
    assert set(battle["sepio"].stacks) == {"spellproof"}


def test_the_knights_go_home_when_king_prawn_falls():
    battle = fight("round_table")
    battle["king_prawn"].gain_hp(1 - battle["king_prawn"].hp)
    act(battle, "pop", "attack", target="king_prawn")
    assert battle.battle.outcome == "victory"


def test_the_blenny_nips_once_after_the_party_has_acted():
    battle = fight("baron", party={"bag": {"blenny_in_tow": 1}})
    wait_until(battle, 2)
    assert used(battle).count("blenny_nip") == 1
    assert battle.damage_to("e0") == [2]


def test_a_missed_attack_gives_charge_for_the_next_turn():
    battle = fight("canute", timing=failed, block=passed)
    act(battle, "pop", "attack")
    wait_until(battle, 2)
    assert [hero for hero in ("hob", "pop", "nudi") if "charge" in battle[hero].stacks] == ["pop"]


@pytest.mark.parametrize(
    ("troop", "foe", "drops"),
    [
        ("canute", "canute", [0, 1, 2]),
        ("title_fight", "star_bruiser", [0, 1, 2]),
        ("siege_works", "e0", [0, 0, 0]),
    ],
)
def test_plain_attacks_turn_after_turn_weaken_only_against_elites_and_bosses(troop, foe, drops):
    battle = fight(troop, block=passed)
    for turn in (1, 2, 3):
        wait_until(battle, turn)
        act(battle, "pop", "attack", target=foe)
    dealt = [hit.amount for hit in battle.events(events.Damaged) if hit.source == battle["pop"].key]
    assert [dealt[0] - amount for amount in dealt] == drops


def test_a_hero_who_is_predictable_for_three_turns_is_hit_harder():
    waves = []
    for move in ("pass", "attack"):
        battle = fight("canute", party={"bag": {}})
        for turn in (1, 2, 3):
            wait_until(battle, turn)
            act(battle, "pop", move)
        wait_until(battle, 4)
        waves.append(battle.damage_to("pop")[-1] - battle.damage_to("nudi")[-1])
    assert waves == [0, 3]


@pytest.mark.parametrize("change", [("skill", "double_pop"), ("relay", "ahob"), ("pass",)])
def test_anything_but_a_plain_attack_ends_being_predictable(change):
    battle = fight("canute", block=passed)
    act(battle, "pop", "attack")
    wait_until(battle, 2)
    assert "predictable" in battle["pop"].stacks
    act(battle, "pop", *change)
    assert "predictable" not in battle["pop"].stacks


@pytest.mark.parametrize(("move", "cost"), [(("attack",), 20), (("relay", "apop"), 0)])
def test_a_hero_on_the_plank_pays_to_attack_and_not_to_relay(move, cost):
    battle = fight("captain", block=passed)
    wait_until(battle, 2)
    walker = next(hero for hero in battle.battle.state.heroes if "on_the_plank" in hero.stacks)
    act(battle, walker.kind, *move)
    assert walker.stats.mhp - walker.hp == cost


@pytest.mark.parametrize("cure", [("item", "soggy_chip"), ("skill", "slime_salve")])
def test_a_cure_gives_more_to_the_badly_hurt(cure):
    healed = []
    for wounds in (12, 24):
        battle = fight("canute")
        battle["hob"].gain_hp(-wounds)
        before = battle["hob"].hp
        act(battle, "nudi", *cure, "hob")
        healed.append(battle["hob"].hp - before)
    assert healed == [4 + 4, 4 + 8]
