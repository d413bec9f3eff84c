"""Variables quoted in text."""

import re
from collections.abc import Mapping

_VARIABLE = re.compile(r"\\\\|\\V\[(\d{1,9})\]", re.IGNORECASE)


def with_variables(text: str, variables: Mapping[str, float]) -> str:
    r"""Each `\V[n]` filled in. Twice over, as RPG Maker does, so that one variable can name another."""

    def value(code: re.Match[str]) -> str:
        return f"{variables.get(str(int(code[1])), 0):.0f}" if code[1] else code[0]

    return _VARIABLE.sub(value, _VARIABLE.sub(value, text))
