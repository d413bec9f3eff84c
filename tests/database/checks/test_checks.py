import pytest

from tests.database.packs.shelves import TALE
from tui_battle.database.checks import check


def found(pack, text):
    pack.write(text)
    return [(fault.entry, fault.field) for fault in check("pack").faults]


def bat(more=""):
    return f"""
troops.cave = {{ members = ["slime", "bat"], level = 2 }}
enemies.bat = {{ stats = {{ mhp = 1 }}, sprite = "slime", position = "air"{more} }}
"""


def rat(more):
    return f'troops.sewer.members = ["rat"]\n[enemies.rat]\nstats.mhp = 1\nsprite = "slime"\n{more}'


WINGED = '\n[[system.triggers]]\ntag = "winged"\non = "hit_taken"\neffects = []'


def test_a_sound_pack_has_no_faults_though_it_leaves_common_entries_unused(pack):
    assert found(pack, "") == []
    assert found(pack, TALE) == []
    assert found(pack, "skills.spare.speed = 1") == []


@pytest.mark.parametrize(
    ("text", "entry", "field"),
    [
        ("[skills.jab]", "skills.jab", ""),
        ('skills.echo.after = [{ do = "react", skill = "echo" }]', "skills.echo", ""),
        ('enemies.bat = { stats = { mhp = 1 }, sprite = "slime" }', "enemies.bat", ""),
        ("[scripts.rain]", "scripts.rain", ""),
        ("[classes.monk]", "classes.monk", ""),
        ('equipment.axe = { kind = "weapon", type = "axe" }', "equipment.axe", "type"),
        ("[equipment.hat]", "equipment.hat", "slot"),
        ('equipment.pin = { kind = "badge", points = 1 }', "equipment.pin", "points"),
        (
            'equipment.coat.slot = "body"\nactors.bo = { class = "ada", sprite = "ada", equips = ["coat"] }',
            "actors.bo",
            "equips[0]",
        ),
        ('troops.x.members = ["x"]\nenemies.x.sprite = "slime"', "enemies.x", "stats"),
        ('actors.bo.class = "ada"', "actors.bo", "sprite"),
        ('troops.x = { members = ["slime"], backdrop = "plane" }', "troops.x", "backdrop"),
        ('items.bomb.animation = "fier"', "items.bomb", "animation"),
        ("""items.bomb.damage = 'b.isStateAffected("poisn") ? 2 : 1'""", "items.bomb", "damage"),
        (
            'troops.x = { members = ["slime"], pages = [{ steps = [{ do = "jump", label = "end" }] }] }',
            "troops.x",
            "pages[0].steps[0].label",
        ),
        ("[states.itch]", "states.itch", ""),
        (
            'states.itch = {}\nitems.balm.effects = [{ do = "remove_state", state = "itch" }]',
            "states.itch",
            "",
        ),
        ('actors.bo.sprite = "ada"\n[classes.bo]', "classes.bo", "stats"),
        (rat('actions = ["hex"]\n[skills.hex]\ncost.mp = 1'), "enemies.rat", "actions[0]"),
        (rat(f'tags = ["wingd"]{WINGED}'), "enemies.rat", "tags[0]"),
        ('troops.x.members = [{ enemy = "slime", hidden = true }]', "troops.x", "members"),
        (
            'troops.x = { members = ["slime"], pages = [{ span = "moment", steps = [] }] }',
            "troops.x",
            "pages[0]",
        ),
        (
            'equipment.pin.kind = "badge"\nactors.bo = { class = "ada", sprite = "ada", equips = ["pin"] }',
            "actors.bo",
            "equips[0]",
        ),
        (bat(), "troops.cave", "members[1]"),
        (f"[items.tonic]{TALE}", "items.tonic", ""),
        (f'troops.x.members = ["slime"]{TALE}', "troops.x", ""),
        (f'{TALE}[tale.rewards.purse]\nname = "Purse"\ngold = 1', "tale.rewards.purse", ""),
    ],
    ids=lambda value: value[:40],
)
def test_check_finds_what_loads_but_cannot_work(pack, text, entry, field):
    pack.load(text)

    assert found(pack, text) == [(entry, field)]


@pytest.mark.parametrize(
    "giver",
    [
        'states = ["itch"]',
        'traits = [{ kind = "attack_state", of = "itch" }]',
        'triggers = [{ on = "hit_dealt", effects = [{ do = "add_state", state = "itch" }] }]',
        """[items.dust]\ndamage = 'b.addState("itch"); 1'""",
    ],
)
def test_a_state_that_anything_gives_is_not_unused(pack, giver):
    assert found(pack, rat(f"{giver}\n[states.itch]")) == []


def test_a_tag_that_a_formula_reads_is_not_taken_for_a_slip(pack):
    reader = """[items.net]\ndamage = 'b.hasTag("wingd") ? 2 : 1'"""

    assert found(pack, rat(f'tags = ["wingd"]\n{reader}{WINGED}')) == []


def test_what_a_tale_offers_is_not_unused(pack):
    things = 'items.tonic = {}\nskills.jab = {}\nequipment.coat.slot = "body"'

    assert found(pack, f'{things}{TALE}rewards = ["tonic", "ada:jab", "coat"]') == []


def test_equipment_of_a_type_that_a_class_allows_can_be_worn(pack):
    text = """
        equipment.axe = { kind = "weapon", type = "axe" }
        actors.bo = { sprite = "ada", equips = ["axe"] }
        classes.bo.stats.mhp = 9
        classes.bo.traits = [{ kind = "weapon_type", of = "axe" }]
    """
    assert found(pack, text) == []


def test_a_flier_can_be_hit_only_once_a_skill_that_reaches_it_is_learnt(pack):
    archer = 'skills.shot.damage = 1\nactors.bo.sprite = "ada"\nclasses.bo.stats.mhp = 9\n'
    archer += "classes.bo.learns.shot = "

    assert found(pack, bat() + archer + "2") == []
    assert found(pack, bat() + archer + "3") == [("troops.cave", "members[1]")]


@pytest.mark.parametrize(("moment", "faults"), [("turn_end", 0), ("hit_taken", 1)])
def test_a_flier_that_lands_can_be_hit_unless_it_takes_a_hit_to_land_it(pack, moment, faults):
    lands = f', triggers = [{{ on = "{moment}", effects = [{{ do = "move", to = "ground" }}] }}]'

    assert len(found(pack, bat(lands))) == faults


def test_a_ragged_sprite_is_reported_along_with_the_rest(pack):
    text = 'skills.jab = {}\nsprites.x = { like = "ada", pixels = "kk k" }'

    assert found(pack, text) == [("sprites.x", "pixels"), ("skills.jab", "")]


def test_a_misspelt_id_does_not_also_count_as_unused_content(pack):
    assert found(pack, "skills.jab = {}\nclasses.x.learns.jabb = 1") == [("classes.x", "learns.jabb")]


def test_a_pack_with_nobody_in_it_has_no_battle(pack):
    pack.write(zoo="")

    assert [fault.message[:13] for fault in check("pack").faults] == ["has no actors", "has no troops"]


def test_a_file_that_notepad_has_given_another_ending_is_named(pack):
    (pack.folder / "wasp.toml.txt").write_text("[enemies.wasp]")

    (fault,) = check("pack").faults
    assert fault.file.endswith("wasp.toml.txt") and "never read" in fault.message
