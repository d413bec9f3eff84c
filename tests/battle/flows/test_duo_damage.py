import pytest

from tests.battle.casts import BITES, TWO_FOES, duo, foe_uses, inflicts, knows, pass_turn, reachable
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.timing import failed, passed

HAMMER = knows('damage = 4, tags = ["hammer"], reach = ["ground"], front_only = true')


def traits(holder, *texts):
    return f"{holder}.traits = [{', '.join(f'{{ {text} }}' for text in texts)}]"


def tagged(tag):
    return f'enemies.foe.tags = ["{tag}"]'


def dealt(skill, *texts, states=()):
    fight = duo(knows(skill), *texts)
    for name, state in states:
        fight[name].add_state(state)
    return sum(fight.do("skill", "trick").damage_to("foe"))


def suffered(skill, *texts, states=(), **options):
    fight = duo(foe_uses(skill), *texts, **options)
    for name, state in states:
        fight[name].add_state(state)
    return sum(pass_turn(fight).damage_to("hero"))


# The party's hits


def test_a_good_jump_hits_twice_and_defence_applies_to_each():
    strong = "classes.hero.stats.atk = 3\nenemies.foe.stats.def = 1"

    assert duo(strong).do("attack").damage_to("foe") == [2, 2]
    assert duo(strong, timing=failed).do("attack").damage_to("foe") == [2]


def test_damage_is_attack_less_defence_between_nothing_and_ninety_nine():
    assert dealt("damage = 2", "enemies.foe.stats.def = 5") == 0
    assert dealt("damage = 500", "enemies.foe.stats.def = 5") == 94


def test_badges_and_buffs_add_to_attack_unless_the_move_is_fixed():
    badge, buff = traits("actors.hero", 'kind = "attack_bonus"'), [("hero", "attack_up")]

    assert dealt("damage = 2", badge, states=buff) == 4
    assert dealt('damage = 2, tags = ["fixed"]', badge, states=buff) == 2


def test_shrinking_halves_attack_and_only_the_party_keeps_one():
    assert [dealt(f"damage = {power}", states=[("hero", "shrunk")]) for power in (5, 1)] == [2, 1]
    assert [suffered(f"damage = {power}", states=[("foe", "shrunk")]) for power in (5, 1)] == [2, 0]


@pytest.mark.parametrize(
    ("tags", "amount"),
    [
        ([], 3),
        (["ice"], 1),
        (["ice", "fire"], 6),
        (["pierce"], 5),
        (["fire", "pierce"], 6),
        (["water", "pierce"], 0),
    ],
)
def test_defence_is_the_lowest_entry_and_piercing_keeps_weakness_and_immunity(tags, amount):
    entries = (
        f'kind = "defence_against", of = "{of}", value = {n}'
        for of, n in [("ice", 4), ("fire", -1), ("water", 99)]
    )

    assert (
        dealt(f"damage = 5, tags = {tags}", "enemies.foe.stats.def = 2", traits("enemies.foe", *entries))
        == amount
    )


def test_a_hit_says_whether_it_met_a_weakness():
    fight = duo(
        traits(
            "enemies.foe",
            'kind = "defence_against", of = "jump", value = -1',
            'kind = "defence_against", of = "dash"',
        )
    )

    hits = fight.do("attack").do("attack").events(events.Damaged)

    assert [hit.affinity for hit in hits] == ["weak", "weak", "resisted"]


def test_piercing_drops_boosts():
    boosted = [("foe", "defence_up")]

    assert dealt("damage = 5", states=boosted) == 4
    assert dealt('damage = 5, tags = ["pierce"]', states=boosted) == 5


@pytest.mark.parametrize("state", ["invisible", "stone"])
def test_the_invisible_and_the_petrified_are_not_hurt(state):
    assert dealt("damage = 5", states=[("foe", state)]) == 0
    assert suffered("damage = 5", states=[("hero", state)]) == 0


def test_a_charge_stacks_and_is_spent_by_its_own_kind_of_move():
    fight = duo(HAMMER)
    fight["hero"].add_state("jump_charge", stacks=2)

    fight.do("skill", "trick").do("pass").do("attack").do("pass").do("attack")

    assert fight.damage_to("foe") == [4, 5, 5, 1, 1]


def test_a_chain_repeats_with_its_beats_and_each_hit_is_weaker():
    chain = 'damage = "Math.max(3 - hit, 1)", repeats = "count", command = { kind = "strike", beats = 4 }'

    assert duo(knows(chain)).do("skill", "trick").damage_to("foe") == [3, 2, 1, 1]


def test_a_line_of_jumps_stops_where_its_command_failed():
    line = knows('damage = 1, target = "all_foes", max_targets = "count + 1", command = { kind = "strike" }')

    assert duo(TWO_FOES, line).do("skill", "trick").damage_to("other") == [1]
    assert duo(TWO_FOES, line, timing=failed).do("skill", "trick").damage_to("other") == []


def test_a_healing_move_ignores_defence():
    fight = duo(
        knows('target = "user", damage = { formula = 5, kind = "recover" }'), "classes.hero.stats.def = 3"
    )
    fight["hero"].gain_hp(-9)

    assert fight.do("skill", "trick")["hero"].hp == 16


# The enemies' hits


def test_a_block_takes_off_one_more_and_stops_the_status():
    venom = foe_uses(f"damage = 3, {inflicts('shrunk')}")
    blocked, unblocked = pass_turn(duo(venom, block=passed)), pass_turn(duo(venom))

    assert (blocked.damage_to("hero"), blocked["hero"].stacks) == ([2], {})
    assert (unblocked.damage_to("hero"), unblocked["hero"].stacks) == ([3], {"shrunk": 1})


def test_some_moves_cannot_be_blocked():
    assert suffered('damage = 3, tags = ["unblockable"]', block=passed) == 3


def test_defence_comes_off_first_then_badges_then_the_halving_then_the_block():
    badges = traits(
        "actors.hero",
        'kind = "damage_bonus", value = -1',
        'kind = "damage_taken", value = 0.5',
        'kind = "block_bonus"',
    )
    buff = [("hero", "defence_up")]

    assert suffered("damage = 12", badges, states=buff, block=passed) == 3
    assert suffered('damage = 11, tags = ["pierce"]', badges, states=buff) == 5


def test_defence_up_counts_twice_against_fire():
    assert suffered('damage = 5, tags = ["fire"]', states=[("hero", "defence_up")]) == 3


@pytest.mark.parametrize(("roll", "amount"), [(0.49, 0), (0.5, 3)])
def test_evasion_is_rolled_first(roll, amount):
    assert suffered("damage = 3", states=[("hero", "dodgy")], roll=roll) == amount


def test_a_badge_widens_the_windows_of_commands_and_blocks():
    fight = duo(BITES, traits("actors.hero", 'kind = "window_ms", value = 80'), timing=None, block=None)
    assert fight.do("attack").request.prompt.window_ms == 280

    fight.answer(passed(fight.request.prompt))
    assert fight.do("pass").request.prompt.window_ms == 280


def test_the_difficulty_scales_enemy_damage_to_whole_numbers():
    assert suffered("damage = 3", enemy_damage=1.5) == 5


def test_only_a_move_meant_for_the_partner_touches_it():
    assert not pass_turn(duo(foe_uses('damage = 3, target = "all_foes"')))["pal"].states
    assert pass_turn(duo(foe_uses('damage = 3, tags = ["partner"]'))).damage_to("hero") == []
    assert suffered('damage = 3, tags = ["partner"], target = "all_foes"') == 3


def test_each_point_knocks_the_partner_out_for_a_turn_up_to_nine():
    fight = duo(foe_uses('damage = 4, tags = ["partner"]'))

    assert [pass_turn(fight)["pal"].state_turns["dazed"] for _ in range(3)] == [4, 7, 9]


def test_a_block_saves_the_partner_altogether():
    assert not pass_turn(duo(foe_uses('damage = 9, tags = ["partner"]'), block=passed))["pal"].states


def test_a_partner_takes_no_ailment():
    assert not pass_turn(duo(foe_uses(f'tags = ["partner"], {inflicts("sleep")}')))["pal"].states


# Reach and contact

LINE = """
enemies.bat = { stats.mhp = 9, position = "air", actions = ["wait"] }
enemies.spider = { stats.mhp = 9, position = "ceiling", actions = ["wait"] }
troops.fight.members = ["bat", "spider", "foe", "other"]
"""


def test_a_jump_reaches_ground_and_air_and_a_hammer_the_first_on_the_ground():
    fight = duo(LINE, HAMMER)

    assert reachable(fight, "attack") == ["bat", "foe", "other"]
    assert reachable(fight) == ["foe"]


def test_a_thrown_move_reaches_all_but_the_buried_and_a_quake_all_but_fliers():
    buried = 'enemies.other.position = "underground"'
    quake = knows('damage = 1, target = "all_foes", reach = ["ground", "ceiling", "underground"]')

    assert reachable(duo(LINE, buried, knows("damage = 1"))) == ["bat", "spider", "foe"]
    assert reachable(duo(LINE, buried, quake)) == ["spider", "foe", "other"]


@pytest.mark.parametrize(("tag", "proof"), [("spiked_top", "spike_proof"), ("fiery", "fire_proof")])
def test_jumping_on_spikes_or_fire_deals_nothing_ends_the_move_and_costs_one(tag, proof):
    fight = duo(tagged(tag)).do("attack")

    assert (fight.damage_to("foe"), fight.damage_to("hero")) == ([], [1])
    assert duo(tagged(tag), f'actors.hero.tags = ["{proof}"]').do("attack").damage_to("foe") == [1, 1]


@pytest.mark.parametrize("tag", ["spiked_front", "fiery"])
def test_a_partner_who_runs_into_spikes_or_fire_is_knocked_out(tag):
    fight = duo(tagged(tag)).do("pass").do("attack")

    assert (fight.damage_to("foe"), fight["pal"].stacks) == ([], {"dazed": 1})


@pytest.mark.parametrize("tag", ["spiked_top", "spiked_front", "fiery", "electrified"])
def test_the_hammer_is_safe_on_anything(tag):
    fight = duo(tagged(tag), HAMMER).do("skill", "trick")

    assert (fight.damage_to("foe"), fight.damage_to("hero")) == ([4], [])


def test_touching_the_electrified_lands_one_hit_and_costs_one_unless_both_are():
    fight = duo(tagged("electrified")).do("attack")

    assert (fight.damage_to("foe"), fight.damage_to("hero")) == ([1], [1])
    assert duo(tagged("electrified"), 'actors.hero.tags = ["electrified"]').do("attack")["hero"].hp == 20


def test_an_enemy_that_touches_an_electrified_player_suffers_the_same():
    fight = pass_turn(
        duo(foe_uses('damage = 2, repeats = 3, tags = ["dash"]'), 'actors.hero.tags = ["electrified"]')
    )

    assert (fight.damage_to("hero"), fight.damage_to("foe")) == ([2], [1])


def test_a_jump_grounds_the_winged():
    assert duo(tagged("winged"), 'enemies.foe.position = "air"').do("attack")["foe"].position == "ground"


def test_a_flip_works_at_no_damage_bares_the_next_hit_and_costs_two_actions():
    fight = duo(BITES, tagged("flippable"), "enemies.foe.stats.def = 3").do("attack")
    assert fight.damage_to("foe") == [0, 1]

    assert pass_turn(fight, 2).damage_to("hero") == []
    assert pass_turn(fight).damage_to("hero") == [3]


def test_a_new_flip_restarts_the_count():
    fight = duo(BITES, tagged("flippable")).do("attack").do("pass").do("attack")

    assert pass_turn(fight, 2).damage_to("hero") == []


@pytest.mark.parametrize("tag", ["fire", "blast"])
def test_fire_or_a_blast_sets_off_an_explosive_among_its_friends(tag):
    fight = duo(TWO_FOES, tagged("explosive"), knows(f'damage = 1, tags = ["{tag}"]')).do("skill", "trick")

    assert (fight["foe"].dead, fight.damage_to("other")) == (True, [3])


# Inflicting


@pytest.mark.parametrize(("roll", "lands"), [(0.39, True), (0.41, False)])
def test_a_statuss_chance_is_the_moves_times_the_targets_susceptibility(roll, lands):
    wary = traits("enemies.foe", 'kind = "state_rate", of = "sleep", value = 0.5')
    fight = duo(knows(inflicts("sleep", "chance = 0.8")), wary, roll=roll).do("skill", "trick")

    assert ("sleep" in fight["foe"].stacks) == lands


@pytest.mark.parametrize(("modifier", "turns"), [(-1, 2), (-3, None), (20, 9)])
def test_its_length_is_three_and_the_targets_modifier_from_one_to_nine(modifier, turns):
    hardy = traits("enemies.foe", f'kind = "state_turns", of = "sleep", value = {modifier}')

    assert duo(knows(inflicts("sleep")), hardy).do("skill", "trick")["foe"].state_turns.get("sleep") == turns


def test_ailments_share_one_slot_and_other_statuses_have_their_own():
    hero = duo()["hero"]

    for state in ("electrified", "poison", "attack_up", "shrunk"):
        hero.add_state(state)

    assert set(hero.stacks) == {"electrified", "attack_up", "shrunk"}


def test_a_badge_gives_immunity_to_ailments():
    assert not duo(traits("actors.hero", 'kind = "state_resist", of = "ailment"'))["hero"].add_state("sleep")


def test_a_badge_that_widens_windows_leaves_a_mash_alone():
    fight = duo(traits("actors.hero", 'kind = "window_ms", value = 80'), timing=None)

    assert fight.do("escape").request.prompt.time_ms == 2000


@pytest.mark.parametrize(("hp", "amount"), [(6, 4), (5, 2)])
def test_a_last_stand_halves_damage_only_at_low_hp(hp, amount):
    badge = traits("actors.hero", 'kind = "damage_taken", value = 0.5, when = "a.hp <= 5"')

    assert suffered("damage = 4", badge, f"classes.hero.stats.mhp = {hp}") == amount
