"""What people and other rollers write for an instruction, and what to write here instead.

Phrases are separated by commas. In a phrase, N is any number and a/b is either word.
"""

from typing import NamedTuple


class Instruction(NamedTuple):
    """A thing that other rollers do, such as rerolling, with the words that ask for it.

    `advice` may use {dice} and {sides} from the roll, and the {n} that was typed.
    """

    name: str
    advice: str
    anywhere: str = ""
    first: str = ""  # at the start of a label
    last: str = ""  # at the end of a clause
    alone: str = ""  # as a clause of its own, or first and before a number
    selects: bool = False  # its advice needs more than {n} dice


_UNEVEN = "means different things in different rollers"

INSTRUCTIONS = (
    Instruction(
        "Advantage",
        "Write 2d{sides}kh for advantage: it keeps the higher of two dice.",
        anywhere="advantage, adv",
        alone="advantaged, vantage, elven accuracy, ea",
    ),
    Instruction(
        "Disadvantage",
        "Write 2d{sides}kl for disadvantage: it keeps the lower of two dice.",
        anywhere="disadvantage, disadv, disad, dadv, dis",
        alone="disadvantaged",
    ),
    Instruction(
        "Dropping",
        "Write {dice}dl{n} to drop the lowest, or {dice}dh{n} to drop the highest.",
        anywhere="drop/dropping/discard/remove/ignore/minus/without lowest/highest/worst/best,"
        " drop/dropping/discard/remove/ignore N lowest/highest/worst/best,"
        " lowest/highest dropped, dh",
        first="dl, - l/h/lowest/highest",
        last="drop/discard N, drop low/lower/high/higher, dl 1",
        alone="drop, dropping, discard, droplowest, drophighest, d, p, pl, ph",
        selects=True,
    ),
    Instruction(
        "Keeping",
        "Write {dice}kh{n} to keep the highest, or {dice}kl{n} to keep the lowest.",
        anywhere="keep/keeping highest/lowest/best/worst, take/use/pick/choose highest/lowest,"
        " keep/keeping/take N highest/lowest/best/worst, keep/take top/bottom/middle N,"
        " highest/lowest/best/worst of N, highest/lowest/best/worst N of, kh, kl",
        last="keep/take/use/pick high/higher/low/lower/best/worst/better/worse,"
        " keep/highest/lowest/best/worst/k N",
        alone="keep, keeping, highest, lowest, higher, lower, best, worst, middle, median,"
        " top/bottom N, keephighest, keeplowest, k, km, h/l N",
        selects=True,
    ),
    Instruction(
        "Rerolling",
        f"Rerolling {_UNEVEN}. Roll without it, then roll that die again yourself.",
        anywhere="reroll, rerolls, rerolling, re roll/rolls/rolling, rr, ro N, r/ro </>/<=/>=/=",
        last="r N",
        alone="rerolled, roll again, unique, r, ro, ra, ir, u, uo",
    ),
    Instruction(
        "Exploding",
        f"Exploding {_UNEVEN}. Roll without it, then roll the extra die yourself.",
        anywhere="explode/explodes/exploding N/dice/die, explode/explodes/exploding on N/max",
        first="!",
        last="exploding",
        alone="explode, explodes, exploded, compound, compounding, penetrate, penetrating, aces,"
        " acing, open ended, N again, e, ie, xo",
    ),
    Instruction(
        "Counting successes",
        f"Comparing dice or counting successes {_UNEVEN}. Roll without it and read the dice.",
        anywhere="count/counting successes/hits/failures, success/successes/hit/hits on N,"
        " >/</>=/<= N",
        first="=, >, <, >=, <=",
        alone="count, successes, failures, even, odd, evens, odds, cs, cf, df, sf, ms, mt, t, f",
    ),
    Instruction(
        "Repeating",
        "A roll has one total. Write *{n} to multiply it, or roll again for another.",
        first="N x/times",
        last="twice, thrice, N times/x",
        alone="repeat, repeated, N sets/rolls",
    ),
    Instruction(
        "Adding",
        "Write + in place of the word, as in {dice}+{n}.",
        anywhere="plus/add/adding N",
        first="plus, and/bonus/mod/modifier N",
        alone="add, added, increased",
    ),
    Instruction(
        "Subtracting",
        "Write - in place of the word, as in {dice}-{n}.",
        anywhere="minus/subtract/subtracting N",
        first="minus, penalty N",
        alone="subtract, sub, less, take away, reduced",
    ),
    Instruction(
        "Multiplying",
        "Write * to multiply, as in {dice}*{n}, with brackets round a sum.",
        anywhere="times/x N, multiply/multiplied by",
        first="doubled, tripled",
        last="doubled, tripled, double/triple damage",
        alone="times, multiply, multiplied, double, triple, quadruple, x",
    ),
    Instruction(
        "Dividing",
        "Write / to divide, as in {dice}/{n}, with brackets round a sum. It rounds down.",
        anywhere="divide/divided by",
        first="halved",
        last="halved, half damage",
        alone="divide, divided, div, over, half, halve, quarter, quartered",
    ),
    Instruction(
        "Rounding",
        "Division always rounds down. To round half up, add 1 first, as in ({dice}+1)/2.",
        anywhere="rounded/rounding up",
        last="round up",
        alone="ceil, ceiling, round nearest, round to nearest",
    ),
    Instruction(
        "Other arithmetic",
        "Notation has only + - * / and brackets. Roll without this, then apply it yourself.",
        anywhere="^ N",
        first="%",
        last="minimum/maximum N",
        alone="min N, max, minimum, maximum, maximize, maximise, maximized, maximised, mi, ma,"
        " at least/most N, average, avg, abs, absolute, squared, modulo",
    ),
)

# These hold an instruction's words, and are labels all the same.
EVERYDAY = (
    "take/takes/taking advantage of, press/create/secure/gain advantage,"
    " gains/grants/gives/imposes advantage/disadvantage, target has advantage/disadvantage,"
    " for/takes half damage, drop N ft/feet/m/metres/meters"
)
# These may stand around a phrase that is still alone in its clause.
LEADING = "and, then, with, roll, take, damage"
TRAILING = (
    "N, and, or, of, on, by, to, out, once, only, each, all, any, it, die, dice, roll, rolls,"
    " result, total, damage, high, low, round, rounded, up, down"
)
