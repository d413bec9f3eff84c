"""The stock methods that hold the rules of battle, and the ways in which a plugin's text replaces one.

Methods that gauges and menus wrap only to watch (`refresh`, `setHp`, `setup`, `processDefeat`) are left out.
"""

import re

_BATTLERS = ("Game_BattlerBase", "Game_Battler", "Game_Actor", "Game_Enemy")
_BATTLER = r"""
    [xs]?param | param(Base|BasePlus|Plus|Min|Max|Rate|BuffRate) | m[hm]p|atk|def|mat|mdf|agi|luk
    | hit|eva|cri|cev|mev|mrf|cnt|[hmt]rg|tgr|grd|rec|pha|[mt]cr|[pm]dr | maxTp | initTp | chargeTpByDamage
    | traitObjects | allTraits | traits(WithId|Pi|Sum|SumAll|Set)? | (element|debuff|state)Rate
    | stateResistSet | attack(Elements|States|StatesRate|Speed|TimesAdd|SkillId) | guardSkillId
    | addedSkills | addedSkillTypes | isSkill(Sealed|TypeSealed|WtypeOk) | skills | usableSkills
    | states | (add|addNew|remove)State | isState(Addable|Affected|Resist|Restrict|Expired) | deathStateId
    | resetStateCounts | update(State|Buff)Turns | remove(StatesAuto|BuffsAuto|StatesByDamage)
    | add(Buff|Debuff) | (in|de)creaseBuff | isMax(Buff|Debuff)Affected | overwriteBuffTurns
    | is(Dead|Alive|Guard|Substitute|AutoBattle|PreserveTp|Confused) | restriction
    | can(Move|Use|Attack|Guard)
    | skill[MT]pCost | (canPay|pay)SkillCost | meets\w*Conditions? | useItem | gain(Hp|Mp|Tp|SilentTp)
    | regenerate(Hp|Mp|Tp|All) | maxSlipDamage | on(TurnEnd|AllActionsEnd|Damage)
    | actionPlusSet | make(Actions|ActionTimes|ActionList|AutoBattleActions|ConfusionActions|Speed)
    | isActionValid | select(All)?Actions? | equipSlots | initEquips
    | tpb(Acceleration|\w*Speed|RequiredCastTime) | (init|update|clear)Tpb(Charge|Cast)Time | updateTpb
"""
_ACTION = r"""
    apply(Critical|Variance|Guard|ItemEffect|ItemUserEffect|Global)? | makeDamageValue | evalDamageFormula
    | calcElementRate | elementsMaxRate | execute(Hp|Mp)?Damage | gainDrained[HM]p | lukEffectRate
    | item(Hit|Eva|Cri|Cnt|Mrf|TargetCandidates|Effect\w+) | test(Apply|ItemEffect) | evaluate(WithTarget)?
    | (make|repeat|random)Targets | targetsFor\w+ | (confusion|decideRandom)Target | num(Repeats|Targets)
    | speed | isValid | prepare | set(Attack|Guard|EnemyAction) | isFor(Opponent|Friend|All|One|Random)
"""
_UNIT = r"""
    (random|smooth)(Dead)?Target | tgrSum | substituteBattler | isAllDead | makeActions | tpbReferenceTime
    | (maxB|b)attleMembers | meetsConditions | setupBattleEvent | increaseTurn
"""
_MANAGER = r"""
    makeActionOrders | getNextSubject | (start|process)Turn | startAction | invoke\w+
    | (apply|check)Substitute
    | endAllBattlersTurn | processForcedAction | checkBattleEnd | is(Active)?Tpb | updateTpb(Battler)?
"""
RULES = {
    owner: re.compile(methods, re.VERBOSE)
    for owners, methods in {
        " ".join(_BATTLERS): _BATTLER,
        "Game_Action": _ACTION,
        "Game_Unit Game_Party Game_Troop": _UNIT,
        "BattleManager": _MANAGER,
    }.items()
    for owner in owners.split()
}
_OFTEN_WATCHED = re.compile(r"refresh|die|revive|set[HMT]p|recoverAll|onBattleStart|onRestrict")
"""A plugin that wraps these of a battler's most often only watches, but an edit changes what they do."""

# Strings are matched so as to be kept. A comment counts only after a space or `;`, since a regular
# expression may hold `/*` or `//` too.
_STRING_OR_COMMENT = re.compile(
    r"""("(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?)|(?<![^\s;{}])(?://.*|/\*(?s:.*?)(?:\*/|\Z))"""
)
_MEMBER = r"""\s*+(?:\.\s*+(?P<dotted>[\w$]++)|\[\s*+["'`](?P<quoted>[\w$]++)["'`]\s*+\])"""
_MENTION = re.compile(
    rf"""(?P<owner>{"|".join(RULES)})\b(?P<prototype>\s*+(?:\.\s*+prototype\b|\[["']prototype["']\]))?"""
    rf"""(?:{_MEMBER})?(?P<assigned>\s*+=(?![=>]))?"""
)
_COMPUTED = re.compile(
    rf"""(?:{"|".join(RULES)})(?:\.prototype)?\[(?!["'`]\w+["'`]\])[^=;\n]{{1,80}}\]\s*=(?!=)"""
)
_INHERITS = re.compile(r"(?:Object\.create\(|new|instanceof|typeof)\s*\Z")
_DEFINITION = re.compile(
    r"""\.([\w$]++)\s*+=(?!=)|["'`]([\w$]++)["'`]|(?<![.\w$])([\w$]++)\s*+(?::|\([\w$\s,.=]*+\)\s*+\{)"""
)
_INDIRECT_CHANGES = {
    what: [re.compile(sign) for sign in signs]
    for what, signs in {
        "the troops' pages": (r"\$dataTroops", r"\.pages\b"),
        "the enemies' parameters": (
            r"\$dataEnemies|Game_Enemy\.prototype\.\w+\s*=(?!=)",
            r"\.addParam\(|\.(?:_paramPlus|params)\[[^\]\n]{1,40}\]\s*[*/+-]?=(?!=)",
        ),
        "how battles or turns begin and end": (
            r"\.(?:onBattleStart|startBattle|endAction|endTurn|startInput)\s*=(?!=)"
            r"(?s:(?!prototype\.\w+\s*=|BattleManager\.\w+\s*=).){0,1000}?"  # within the same method
            r"\.(?:add(?:New)?State|add(?:Deb|B)uff|(?:gain|set)[HMT]p|forceAction|recoverAll)\(",
        ),
    }.items()
}
"""Ways to change battles from a method that holds no rule, each with all the signs that it takes."""


def without_comments(source: str) -> str:
    return _STRING_OR_COMMENT.sub(r"\1", source)


def matters_if_edited(owner: str, method: str) -> bool:
    """In the engine's own files."""
    return bool(RULES[owner].fullmatch(method) or (owner in _BATTLERS and _OFTEN_WATCHED.fullmatch(method)))


def hides_a_method(code: str) -> bool:
    """It assigns to a method of the rules' classes by a name that is worked out as it runs."""
    return bool(_COMPUTED.search(code))


def redefined_rules(code: str) -> list[str]:
    """Such as `Game_Action.apply`, in the order of the text."""
    found: list[str] = []
    handed_on: list[str] = []
    for mention in _MENTION.finditer(code):
        owner, method = mention["owner"], mention["dotted"] or mention["quoted"]
        if method and mention["assigned"] and RULES[owner].fullmatch(method):
            found.append(f"{owner}.{method}")
        elif not method and not _INHERITS.search(code, max(mention.start() - 20, 0), mention.start()):
            handed_on.append(owner)
    # A class that is given to a helper, an alias or `extends` may be changed by any method defined nearby.
    defined = dict.fromkeys(map("".join, _DEFINITION.findall(code))) if handed_on and not found else {}
    for owner in dict.fromkeys(handed_on):
        found += [f"{owner}.{method}" for method in defined if RULES[owner].fullmatch(method)]
    found += [what for what, signs in _INDIRECT_CHANGES.items() if all(sign.search(code) for sign in signs)]
    return list(dict.fromkeys(found))
