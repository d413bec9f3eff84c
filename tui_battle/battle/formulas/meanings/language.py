"""The meanings of JavaScript's own words."""

import math

from tui_battle.battle.formulas import arithmetic, values
from tui_battle.battle.formulas.meanings.forms import Fixed, Meanings, Pure

ALONE: Meanings = {
    "Math.min": Pure(arithmetic.least),
    "Math.max": Pure(arithmetic.greatest),
    "Math.floor": Pure(arithmetic.floor),
    "Math.ceil": Pure(arithmetic.ceil),
    "Math.round": Pure(arithmetic.rounded),
    "Math.trunc": Pure(arithmetic.trunc),
    "Math.abs": Pure(abs),
    "Math.sign": Pure(arithmetic.sign),
    "Math.pow": Pure(arithmetic.power),
    **{
        f"Math.{function.__name__}": Pure(arithmetic.total(function))
        for function in (math.sqrt, math.cbrt, math.exp, math.sin, math.cos, math.tan, math.atan)
    },
    **{
        f"Math.{function.__name__}": Pure(arithmetic.total(function, at_zero=-math.inf))
        for function in (math.log, math.log2, math.log10)
    },
    "Math.random": lambda battle: battle.dice.fraction("formula"),
    "Math.randomInt": lambda battle, count: arithmetic.floor(count * battle.dice.fraction("formula")),
    "Math.PI": Fixed(math.pi),
    "Math.E": Fixed(math.e),
    "Number": Pure(float),
    "isNaN": Pure(math.isnan),
    "Infinity": Fixed(math.inf),
    "NaN": Fixed(math.nan),
    "undefined": Fixed(None),
    "null": Fixed(values.NULL),
}

OF_LISTS: Meanings = {
    "": Pure(values.item_at),
    "length": Pure(len),
    "indexOf": Pure(values.index_of),
    **dict.fromkeys(("includes", "contains"), Pure(lambda items, value: values.index_of(items, value) >= 0)),
}

OF_NUMBERS: Meanings = {
    "clamp": Pure(lambda number, low, high: arithmetic.least(arithmetic.greatest(float(number), low), high)),
    "mod": Pure(lambda number, by: arithmetic.remainder(arithmetic.remainder(number, by) + by, by)),
}
