import pytest


def effect(fields):
    return f"items.x.effects = [{{ {fields} }}]"


def trait(fields):
    return f"states.x.traits = [{{ {fields} }}]"


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("items.x.consumable = False", "small letters"),
        ("items.x.damage = a.atk * 2", "need quotes"),
        ('items.x = { name = "X",\nprice = 1 }', "on one line"),
        ("items.x = { price = 1, }", "end with a comma"),
        ("items.x = { price: 1 }", "= in place of :"),
        ('items.x.damage = "b.hasTag("y") ? 1 : 2"', "single quotes"),
        ('items.x.tags = ["a" "b"]', "a comma"),
        ("items.x.price = 1\nitems.x.price = 2", "already set"),
        ("price = 1", "before any [header]"),
        ('items.x.price = "3"', "leave out the quotes"),
        ('items.x.tags = "hot"', "write ['hot']"),
        ('[items.x.effects]\ndo = "hurt"', "double brackets"),
        ("[[enemies.x]]", "single brackets"),
        ('[enemies]\nname = "X"', "[enemies.KEY]"),
        ('items.x.command = "strike"', "{ kind = 'strike' }"),
        ('sprites.x = { like = "ada", pixels = "kkk\\nk k" }', "'.' for a clear pixel"),
        ("items.x.cost = 3", "{ mp = 3 }"),
        ('items.x.element = "fire"', "damage = { element"),
        ("enemies.x.hp = 3", "stats = { mhp"),
        ("classes.x.stats.magic = 3", "did you mean 'mat'?"),
        ('actors.x = { class = "ada", stats = { mhp = 3 } }', "the actor's class"),
        ("[actors.x]", "add [classes.x]"),
        ('system.pools.hp = { name = "HP", size = 3 }', "another key"),
        ('items.x.damage = ""', "is empty"),
        ('items.x.damage = "a.attack"', "did you mean 'atk'?"),
        ('items.x.damage = "max(1, 2)"', "Math."),
        ('items.x.requires = "good and perfect"', "&&"),
        ('items.x.requires = "a.hp = 3"', "=="),
        (effect('do = "heal"'), "did you mean 'recover'?"),
        (effect('do = "hurt", on = "self"'), "did you mean 'user'?"),
        (effect('do = "jump", label = "a"'), "only in the `steps`"),
        (effect('do = "add_state", state = "poison", chance = 30'), "for 30% write 0.3"),
        (trait('kind = "eva", value = 50'), "for 50% write 0.5"),
        (trait('kind = "eva", of = "fire"'), "means nothing"),
        (trait('kind = "atk"'), "did you mean 'param_rate'?"),
    ],
)
def test_a_newcomers_slip_gets_one_message_that_says_what_to_write(pack, text, hint):
    assert hint in pack.fault(text).message


def test_a_faulty_pool_is_not_reported_again_by_what_costs_it(pack):
    fault = pack.fault('system.rules = "duo"\nsystem.pools.fp.size = "9"\nskills.x.cost.fp = 1')

    assert fault.field == "pools.fp.size"


def test_kits_in_several_files_add_up(pack):
    database = pack.load("[[system.kits]]\nlevel = 1", b="[[system.kits]]\nlevel = 4")

    assert [kit.level for kit in database.system.kits] == [1, 4]


def test_a_tales_table_or_a_key_with_a_space_is_told_how_to_be_written(pack):
    assert "write [tale.acts.KEY]" in pack.fault("[acts.patch]").message
    assert "can't hold a space" in pack.fault("[enemies.giant wasp]").message
