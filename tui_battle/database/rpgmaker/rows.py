"""The parts of RPG Maker's files that battles need, under the files' own names. The rest is never decoded."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, field

MAX_NUMBER = 2**53
"""Beyond this, the doubles that the stock engines use no longer hold whole numbers."""
MAX_ROWS = 100_000
MAX_REPEATS = 1000
MAX_TROOP_MEMBERS = 100
MAX_SLOTS = 100

Whole: TypeAlias = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Figure: TypeAlias = Annotated[float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Amount: TypeAlias = Whole | Figure
"""The editor writes whole numbers, but a spreadsheet or a script may not, and the engines don't mind."""
Params: TypeAlias = Annotated[list[Amount], Meta(min_length=8)]
Curve: TypeAlias = Annotated[list[Amount], Meta(min_length=1)]
ExpParam: TypeAlias = Annotated[float, Meta(ge=0, le=1000)]
ExpDivisor: TypeAlias = Annotated[float, Meta(ge=1, le=1000)]
Names: TypeAlias = Annotated[list[str | None], Meta(max_length=MAX_ROWS)]


class Raw(Struct, rename="camel", kw_only=True, gc=False):
    """A JSON object. It can't be part of a cycle, so the garbage collector is spared it."""


class Row(Raw, kw_only=True):
    name: str


class Trait(Raw, kw_only=True):
    code: Whole
    data_id: Whole = 0
    value: Figure = 0


class Effect(Raw, kw_only=True):
    code: Whole
    data_id: Whole = 0
    value1: Figure = 0
    value2: Figure = 0


class Damage(Raw, kw_only=True):
    type: Whole = 0
    element_id: Whole = 0
    formula: str | float | None = None
    variance: Amount = 0
    critical: bool = False


class Usable(Row, kw_only=True):
    damage: Damage
    description: str = ""
    effects: list[Effect] = []
    scope: Whole = 0
    occasion: Whole = 0
    hit_type: Whole = 0
    success_rate: Figure = 100
    repeats: Annotated[float, Meta(ge=0, le=MAX_REPEATS)] = 1
    speed: Amount = 0
    tp_gain: Amount = 0
    animation_id: Whole = 0


class Skill(Usable, kw_only=True):
    stype_id: Whole = 0
    mp_cost: Amount = 0
    tp_cost: Amount = 0
    required_wtype_id1: Whole = 0
    required_wtype_id2: Whole = 0
    message1: str = ""
    message2: str = ""


class Item(Usable, kw_only=True):
    itype_id: Whole = 1
    consumable: bool = True
    price: Amount = 0


class Holder(Row, kw_only=True):
    traits: list[Trait]


class Piece(Holder, kw_only=True):
    params: Params
    etype_id: Whole
    description: str = ""
    price: Amount = 0


class Weapon(Piece, kw_only=True):
    wtype_id: Whole = 0
    animation_id: Whole = 0


class Armor(Piece, kw_only=True):
    atype_id: Whole = 0


class State(Holder, kw_only=True):
    restriction: Whole = 0
    priority: Amount = 50
    auto_removal_timing: Whole = 0
    min_turns: Amount = 1
    max_turns: Amount = 1
    remove_by_damage: bool = False
    chance_by_damage: Amount = 100
    remove_by_restriction: bool = False
    remove_at_battle_end: bool = False
    message1: str = ""
    message2: str = ""
    message3: str = ""
    message4: str = ""


class Learning(Raw, kw_only=True):
    level: Whole
    skill_id: Whole


class Class(Holder, kw_only=True):
    params: Annotated[list[Curve], Meta(min_length=8)]
    exp_params: tuple[ExpParam, ExpParam, ExpParam, ExpDivisor]
    learnings: list[Learning] = []


class Actor(Holder, kw_only=True):
    class_id: Whole
    initial_level: Whole = 1
    max_level: Whole = 99
    equips: list[Whole | None] = []
    battler_name: str = ""
    profile: str = ""


class EnemyAction(Raw, kw_only=True):
    skill_id: Whole
    rating: Amount = 5
    condition_type: Whole = 0
    condition_param1: Figure = 0
    condition_param2: Figure = 0


class Drop(Raw, kw_only=True):
    kind: Whole = 0
    data_id: Whole = 0
    denominator: Amount = 1


class Enemy(Holder, kw_only=True):
    params: Params
    actions: list[EnemyAction] = []
    exp: Amount = 0
    gold: Amount = 0
    drop_items: list[Drop] = []
    battler_name: str = ""
    battler_hue: Amount = 0


class Command(Raw, kw_only=True):
    code: Whole
    indent: Whole | None = 0
    parameters: list[Any] = []


class CommonEvent(Row, kw_only=True):
    commands: list[Command] = field(name="list")


class Conditions(Raw, kw_only=True):
    turn_ending: bool = False
    turn_valid: bool = False
    turn_a: Whole = 0
    turn_b: Whole = 0
    enemy_valid: bool = False
    enemy_index: Whole = 0
    enemy_hp: Figure = 50
    actor_valid: bool = False
    actor_id: Whole = 1
    actor_hp: Figure = 50
    switch_valid: bool = False
    switch_id: Whole = 1


class Page(Raw, kw_only=True):
    conditions: Conditions
    commands: list[Command] = field(name="list")
    span: Whole = 0

    @property
    def can_run(self) -> bool:
        """The engines never run a page that has no condition."""
        asks = self.conditions
        return (
            asks.turn_ending or asks.turn_valid or asks.enemy_valid or asks.actor_valid or asks.switch_valid
        )


class Member(Raw, kw_only=True):
    enemy_id: Whole
    hidden: bool = False


class Troop(Row, kw_only=True):
    members: Annotated[list[Member], Meta(max_length=MAX_TROOP_MEMBERS)]
    pages: list[Page] = []


class Animation(Row, kw_only=True):
    timings: Any = None
    sound_timings: Any = None


class Terms(Raw, kw_only=True):
    basic: Names = []
    commands: Names = []
    params: Names = []
    messages: dict[str, str | None] = {}


class TestBattler(Raw, kw_only=True):
    actor_id: Whole
    level: Whole = 1
    equips: list[Whole | None] = []


class System(Raw, kw_only=True):
    party_members: list[Whole]
    equip_types: Annotated[list[str | None], Meta(max_length=MAX_SLOTS + 1)]
    game_title: str = ""
    currency_unit: str = ""
    battle_system: Whole | None = None
    elements: Names = []
    skill_types: Names = []
    switches: Names = []
    variables: Names = []
    terms: Terms = field(default_factory=Terms)
    test_battlers: list[TestBattler] = []
    opt_side_view: bool = False
    opt_slip_death: bool = False
    opt_extra_exp: bool = False
    opt_display_tp: bool = False
    battleback1_name: str = ""
    battleback2_name: str = ""
    sounds: Any = None
    title_bgm: Any = None
    battle_bgm: Any = None
    victory_me: Any = None
    defeat_me: Any = None
