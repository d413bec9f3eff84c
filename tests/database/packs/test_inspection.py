import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.database.packs.shelves import TALE
from tui_battle.database.checks import check
from tui_battle.database.faults import ContentError
from tui_battle.database.packs.schema import pack_schema


def test_every_fault_is_reported_at_once_even_within_one_entry(pack):
    faults = pack.faults("""
        [skills.jab]
        targte = "user"
        hit_type = "magicl"
        repeats = -1
        effects = [{ do = "add_stat" }, { do = "add_state", state = "poisn" }]
    """)

    assert [str(fault).removeprefix("pack/a.toml: skills.jab: ") for fault in faults] == [
        "targte: unknown field; did you mean 'target'?",
        "hit_type: can't be 'magicl'; did you mean 'magical'?",
        "repeats: must be from 1 to 50, not -1",
        "effects[0].do: can't be 'add_stat'; did you mean 'add_state'?",
        "effects[1].state: no state is called 'poisn'; did you mean 'poison'?",
    ]


@pytest.mark.parametrize(
    ("text", "field", "says"),
    [
        ("skills.x.success = nan", "success", "from 0 to 1, not nan"),
        ("skills.x.damage = inf", "damage", "not inf"),
        ("skills.x.repeats = 1000000", "repeats", "from 1 to 50"),
        ("skills.x.speed = 1.5", "speed", "a whole number"),
        ("skills.x.speed = true", "speed", "not true"),
        ("skills.x.speed = 2001-01-01", "speed", "not a date"),
        (f"skills.x.speed = 0x{'f' * 5000}", "speed", "huge number"),
        ('skills.x.speed = "3"', "speed", "a whole number, not '3'"),
        ('skills.x.tags = "hot"', "tags", "a list in [ ]"),
        ('skills.x.damage = "a.atck"', "damage", "did you mean 'atk'"),
        ('skills.x.requires = "a.hp >"', "requires", "in the formula"),
        ("skills.x.damage = { variance = 5 }", "damage.formula", "is missing"),
        ("skills.x.damage = { fromula = 5 }", "damage.fromula", "did you mean 'formula'"),
        ('skills.x.effects = [{ do = "flee", when = "nonsense" }]', "effects[0].when", "unknown name"),
        ('skills.x.effects = [{ do = "flee", on = "foe" }]', "effects[0].on", "did you mean 'foes'"),
        ('skills.x.effects = [{ do = "jump", label = "a" }]', "effects[0].do", "can't be 'jump'"),
        ("skills.x.effects = [{ amount = 1 }]", "effects[0].do", "is missing; choose from"),
        ('skills.x.command = { kind = "strike", time_ms = -1 }', "command.time_ms", "only mash and sequence"),
        (
            'skills.x.command = { kind = "block", window_ms = -1 }',
            "command.window_ms",
            "only mash and sequence",
        ),
        ('skills.x.command = { kind = "mash", time_ms = 0 }', "command.time_ms", "-1 for no limit"),
        ('skills.x.id = "y"', "id", "leave it out"),
        ('skills.x.name = "\\u001b[31mRed"', "name", "U+001B"),
        ('skills.x.description = "\\u009b2J"', "description", "U+009B"),
        ('skills.x.name = "two\\nlines"', "name", "one line"),
        ('skills."a,b" = {}', "", "comma"),
        ("skills.x = 3", "", "a table"),
        ('states.x.icon = "far too long"', "icon", "the most is 8"),
        ('states.x.traits = [{ kind = "element_rate" }]', "traits[0].of", "is missing"),
        ('states.x.traits = [{ kind = "hit", value = "a.hp" }]', "traits[0].value", "must be a number"),
        ('states.x.traits = [{ kind = "moves", value = 999 }]', "traits[0].value", "to 50"),
        ("enemies.x.stats = { hp = 5 }", "stats.hp", "did you mean 'mhp'"),
        ("troops.x.members = []", "members", "from 1 to 24"),
        (
            'scripts.x.steps = [{ do = "choices", options = ["a", "b"], labels = ["a"] }]',
            "steps[0].labels",
            "one label for each",
        ),
        ("animations.x.seconds = 0", "seconds", "above 0"),
        ("backdrops.x.sky = []", "sky", "from 1 to 16"),
        ('sprites.x = { palette = { k = "#000000" }, pixels = "kk k" }', "pixels", "row 2 is 1 pixels wide"),
        ("sprites.x.pixles = 'k'", "pixles", "did you mean 'pixels'"),
        ("system.rpg_maker = true", "rpg_maker", "leave it out"),
        ("items.x = {}\nequipment.x = {}", "", "one bag holds both"),
    ],
    ids=lambda value: value[:50],
)
def test_one_mistake_gets_one_message(pack, text, field, says):
    fault = pack.fault(text)

    assert (fault.file, fault.field) == ("pack/a.toml", field)
    assert says in fault.message


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('skills.x.damage = { formula = 1, element = "fier" }', "fire"),
        ("skills.x.cost = { mpp = 1 }", "mp"),
        ('skills.x.after = [{ do = "summon", enemy = "slim" }]', "slime"),
        ('skills.x.after = [{ do = "flee", on = "actor:adda" }]', "ada"),
        ('states.x.traits = [{ kind = "add_skill", of = "spar" }]', "spare"),
        ('states.x.traits = [{ kind = "state_resist", of = "badd" }]', "bad"),
        ('states.x.traits = [{ kind = "param_rate", of = "attk" }]', "atk"),
        ('states.x.triggers = [{ on = "tick", effects = [{ do = "react", skill = "atack" }] }]', "attack"),
        ('scripts.rain.steps = [{ do = "call", script = "rian" }]', "rain"),
        ('troops.x.members = ["Slime"]', "slime"),
        ('troops.x.members = [{ enemy = "slimy" }]', "slime"),
        ('actors.x.class = "adda"', "ada"),
        ("classes.x.learns = { spares = 2 }", "spare"),
        ('equipment.x.slot = "hands"', "hand"),
        ('items.tonic = {}\nenemies.x.drops = ["tonik"]', "tonic"),
        ("items.tonic = {}\nsystem.kits = [{ bag = { tonics = 1 } }]", "tonic"),
        ('system.kits = [{ skills = { ada = ["spire"] } }]', "spare"),
        ('terms.words.figth = "Go"', "fight"),
    ],
)
def test_an_id_that_leads_nowhere_names_the_nearest(pack, text, meant):
    assert pack.fault(text).message.endswith(f"did you mean {meant!r}?")


def test_mash_and_sequence_may_have_no_time_limit(pack):
    assert pack.load('skills.x.command = { kind = "mash", time_ms = -1 }').skills["x"].command.time_ms == -1


def test_markup_in_a_name_is_only_text(pack):
    assert pack.load('enemies.x.name = "[b]Imp[/"').enemies["x"].name == "[b]Imp[/"


def test_a_message_never_repeats_an_escape_code(pack):
    message = str(ContentError(pack.faults('skills."\\u001b[2J"."\\u0007" = 1')))

    assert "\x1b" not in message and "\x07" not in message
    assert "\\x1b[2J" in message


def test_a_damaged_tale_is_not_judged_further(pack):
    fault = pack.fault(TALE.replace("early", "erly"))

    assert fault[1:3] == ("tale.acts.hill", "erly")


SCHEMA = pack_schema()
WORDS = ["", "ada", "slime", "attack", "pond", "poison", "fire", "hand", "a.atk", "#000000", "k", "x"]
ODDITIES = [-1, 0, 1e99, float("nan"), True, "?", [], {}, [[]], [{}]]


def invent(schema, dice, depth=0):
    """Mostly what the schema asks for, so that it gets past the first checks."""
    if "$ref" in schema:
        schema = SCHEMA["definitions"][schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        return invent(dice.choice(schema["anyOf"]), dice, depth)
    if depth and dice.random() < 0.03:
        return dice.choice(ODDITIES)
    if "properties" in schema:
        fields = schema["properties"]
        names = [*schema.get("required", ()), *dice.sample(list(fields), min(len(fields), 2))]
        return {name: invent(fields[name], dice, depth + 1) for name in names}
    match schema.get("type"):
        case "object":
            return {dice.choice(WORDS[1:]) + "2": invent(schema["additionalProperties"], dice, depth + 1)}
        case "array":
            items = schema["items"] if isinstance(schema["items"], list) else [schema["items"]]
            return [invent(item, dice, depth + 1) for item in items]
    simple = {"string": WORDS, "boolean": [True, False], "integer": [0, 1, 5], "number": [0.5, 1]}
    return dice.choice(simple.get(schema.get("type")) or schema.get("enum") or [schema["const"]])


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value).replace("NaN", "nan")


FUZZ = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@FUZZ
@given(dice=st.randoms(use_true_random=True))
def test_any_tables_give_a_database_or_faults_that_name_a_file(pack, dice):
    pack.write("\n".join(f"{name} = {toml(table)}" for name, table in invent(SCHEMA, dice).items()))

    assert all(fault.file and fault.message for fault in check("pack").faults)


@FUZZ
@given(at=st.integers(0, len(TALE)), noise=st.binary(max_size=4), lost=st.integers(0, 5))
def test_any_damage_to_a_file_gives_a_database_or_a_clear_error(pack, at, noise, lost):
    try:
        assert "pond" in pack.load(TALE.encode()[:at] + noise + TALE.encode()[at + lost :]).troops
    except ContentError as error:
        assert str(error).startswith("pack/a.toml: ")
