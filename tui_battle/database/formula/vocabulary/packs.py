"""Our own names, which RPG Maker does not have."""

from tui_battle.database.formula.words import Kind, section

SECTIONS = (
    section(
        "The move and the battle, in packs",
        None,
        ("turn", Kind.NUMBER, "Turns begun; it rises once a turn has been planned"),
        ("good", Kind.BOOLEAN, "The action command succeeded"),
        ("perfect", Kind.BOOLEAN, "The action command was perfect"),
        ("fill", Kind.NUMBER, "How far the command's gauge was filled, from 0 to 1"),
        ("count", Kind.NUMBER, "The successes that the command counted"),
        ("hit", Kind.NUMBER, "Which hit of the move this is, from 0"),
        ("damage", Kind.NUMBER, "What the last hit dealt"),
        ("team", Kind.NUMBER, "The joint power of those who perform a team move"),
        ("blocked", Kind.BOOLEAN, "The hit was blocked"),
        ("weak", Kind.BOOLEAN, "The last hit was on a weakness"),
        ("parried", Kind.BOOLEAN, "The hit was parried, which counts as blocked too"),
        ("firstStrike", Kind.BOOLEAN, "This is the free attack that opens a battle"),
        ("tagged(tag)", Kind.BOOLEAN, "The move has the tag"),
        ("pool(id)", Kind.NUMBER, "What is left in one of the party's pools"),
        ("allies", Kind.NUMBER, "How many are alive on the side of `a`, itself included"),
        ("foes", Kind.NUMBER, "How many are alive on the other side"),
    ),
    section(
        "Battlers, in packs",
        Kind.BATTLER,
        ("kind", Kind.TEXT, "Its actor's or enemy's id"),
        ("position", Kind.TEXT, "`ground`, `air`, `ceiling`, `underground` or `away`"),
        ("tired", Kind.NUMBER, "How tired it is from acting again in one turn"),
        ("hasTag(tag)", Kind.BOOLEAN, "It has the tag, of its own or from a state or equipment"),
        ("stacks(id)", Kind.NUMBER, "How many stacks of the state it holds"),
        ("isFront()", Kind.BOOLEAN, "It is the first of the living on its side"),
        ("isBack()", Kind.BOOLEAN, "It is the last of the living on its side, and not the first"),
    ),
)
