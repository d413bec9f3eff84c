"""Ways to spoil a good file."""

import json
import re
import zlib

NUMBERS = [0, 1, -1, 2, 7, 99, 100, -100, 9999, 10**6, 2**31, 2**53, -(2**63), 10**30, 10**400]
FRACTIONS = [0.5, -0.5, 1e-300, 1e30, 1e308]
TEXTS = ["", " ", "nobody", "[/", "[b]Imp", "\x1b[2J\x07", "\x00", "a\nb", "%9 {0} %s", "語" * 30, "x" * 5000]
TEXTS += ["../../outside", "\\V[\\V[1]]\\N[99]\\C[", "\ud800"]
ODDITIES = [None, True, [], {}, [[]], [None], {"": {}}]
FIELDS_LEFT_OUT = """
level exp name class_id hp mp tp growth gold progress enemy_hp enemy_damage max_turns roll act path ended_by
scene bounty timer_seconds won retries
"""
_TOML_VALUE = re.compile(r'"[^"\n]*"|(?<![\w#"])-?\d[\d.]*|true|false')


def spoilt_json(document, dice):
    """Mostly a value of the right type, since a wrong one is turned away at the door."""
    document = json.loads(json.dumps(document))
    for _ in range(dice.choice([1, 1, 2, 4])):
        if not (places := list(_places(document))):
            break
        name = dice.choice(list(dict.fromkeys(name for name, _, _ in places)))  # rare fields as often as any
        holder, key = dice.choice([place[1:] for place in places if place[0] == name])
        old, roll = holder[key], dice.random()
        if roll < 0.1:
            del holder[key]
        elif roll < 0.15:
            holder[key] = dice.choice(ODDITIES)
        elif isinstance(old, list):
            holder[key] = dice.choice(
                [[], old * 3, old[::-1], old[:-1], old[1:], [_like(0, dice)], ["nobody"]]
            )
        elif isinstance(old, dict):
            old[dice.choice([*FIELDS_LEFT_OUT.split(), *TEXTS])] = dice.choice(
                [_like(0, dice), _like("", dice), [9]]
            )
        elif isinstance(old, str) and roll < 0.4:
            holder[key] = dice.choice([each[at] for _, each, at in places if isinstance(each[at], str)])
        else:
            holder[key] = _like(old, dice)
    return document


def _places(holder, path=""):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        name = f"{path}/{key if isinstance(holder, dict) else ''}"
        yield name, holder, key
        if isinstance(value, dict | list):
            yield from _places(value, name)


def _like(value, dice):
    if isinstance(value, bool):
        return not value
    return dice.choice(TEXTS if isinstance(value, str) else NUMBERS * 2 + FRACTIONS)


def spoilt_toml(text, dice):
    for _ in range(dice.choice([1, 1, 2])):
        if not (values := list(_TOML_VALUE.finditer(text))) or dice.random() < 0.15:
            lines = text.splitlines(keepends=True)
            lines[dice.randrange(len(lines))] = dice.choice(["", *lines])
            return "".join(lines)
        old = dice.choice(values)
        alike = [value[0] for value in values if (value[0][0] == '"') == (old[0][0] == '"')]
        hostile = json.dumps(_like("" if old[0][0] == '"' else 0, dice))
        new = dice.choice([hostile, hostile, hostile, dice.choice(alike), dice.choice(["nan", "inf", "[]"])])
        text = text[: old.start()] + new + text[old.end() :]
    return text


def write_spoilt(path, text, dice):
    """Now and then its bytes are damaged too."""
    data = text.encode()
    if dice.random() < 0.08:
        cut = dice.randrange(len(data))
        data = data[:cut] + dice.choice([b"", dice.randbytes(4) + data[cut:], b"[" * 50_000 + data[cut:]])
    path.write_bytes(data)


def reseal(path, body, dice):
    """With a checksum that holds, so that the body is really read."""
    text = json.dumps(body, separators=(",", ":"))
    write_spoilt(path, f'{{"version":1,"checksum":{zlib.crc32(text.encode())},"body":{text}}}', dice)
    path.with_suffix(".spare.json").unlink()


def spoilt_bytes(data, dice):
    """Mostly in the header, where sizes and kinds are stated."""
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 8])):
        at = dice.randrange(min(len(data), dice.choice([48, 48, len(data)])))
        data[at : at + 2] = dice.choice([b"\0\0", b"\xff\xff", b"\x7f\0", dice.randbytes(2)])
    return bytes(data[: dice.randrange(len(data))] if dice.random() < 0.15 else data)
