"""Words that a newcomer tries, which no likeness of spelling would lead to ours."""

_TRIED_FOR = {
    "mhp": "hp health life max_hp",
    "mmp": "mp mana max_mp",
    "atk": "attack strength power",
    "def": "defence defense",
    "mat": "magic",
    "mdf": "resistance",
    "agi": "speed agility",
    "luk": "luck",
    "enemies": "enemy monsters foes",
    "members": "enemies enemy",
    "actions": "skills moves attacks",
    "learns": "skills moves",
    "exp": "xp experience",
    "do": "kind type effect",
    "when": "if condition",
    "hurt": "damage",
    "recover": "heal",
    "add_state": "inflict state status",
    "user": "self me owner",
    "target": "attacker other",
    "one_foe": "enemy foe one_enemy",
    "all_foes": "enemies foes all all_enemies",
    "one_ally": "ally friend",
    "all_allies": "allies party",
    "hit_taken": "hit hurt damaged",
    "fallen": "death dead died ko",
    "battle_start": "start",
    "param_rate": "mhp mmp atk def mat mdf agi luk",
    "element_rate": "weak weakness",
    "armor": "armour",
    "badge": "medal",
    "defence_bonus": "defense_bonus",
}


def ours_for(word: str) -> list[str]:
    return [ours for ours, tried in _TRIED_FOR.items() if word in tried.split()]
