"""The tables, look-ups, products and matrix of the q31 core, written from docs/q31.md alone.

An angle is unsigned, with 2^32 units to the turn. A Q31 value is signed and stands for raw / 2^31.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

import series

MAX = (1 << 31) - 1
EIGHTH_TURN = 0x20000000
QUARTER_TURN = 0x40000000
HALF_TURN = 0x80000000
SINE_STEPS_PER_TURN = 8192

Row = tuple[int, int, int]


def u32(x: int) -> int:
    return x % (1 << 32)


def s32(x: int) -> int:
    return u32(x + (1 << 31)) - (1 << 31)


def neg(a: int) -> int:
    return s32(-a)


def mul(a: int, b: int) -> int:
    return s32((a * b + (1 << 30)) >> 31)


def dot(a: int, b: int, c: int, d: int) -> int:
    return s32((a * b + c * d + (1 << 30)) >> 31)


def round53(x: Fraction) -> Fraction:
    """The nearest double, ties to even. For zero and normal values below 2^52 in magnitude."""
    shift = 53 - (x.numerator.bit_length() - x.denominator.bit_length())
    if abs(x) * (1 << shift) >= 1 << 53:
        shift -= 1
    return Fraction(round(x * (1 << shift)), 1 << shift)


# The recipe's T and R. Neither is the double nearest the true value, and the tables depend on that.
RADIANS_PER_TURN = round53(Fraction("6.28318530718"))
TURNS_PER_RADIAN = round53(Fraction("0.15915494309188485"))


def _sine_entry(i: int) -> int:
    radians = int(i * RADIANS_PER_TURN * series.ONE / SINE_STEPS_PER_TURN)
    return int(round53(Fraction(series.sin(radians), series.ONE)) * MAX)


def _inverse_table(function: Callable[[int], int], steps: int) -> tuple[int, ...]:
    units_per_radian = TURNS_PER_RADIAN * ((1 << 32) - 1)
    radians = (Fraction(function(i * series.ONE // steps), series.ONE) for i in range(steps + 1))
    return tuple(int(angle * units_per_radian) for angle in radians)


@cache
def sincos_table() -> tuple[int, ...]:
    """A turn and a quarter, so that the cosine needs no wrap."""
    return tuple(_sine_entry(i) for i in range(SINE_STEPS_PER_TURN * 5 // 4 + 1))


@cache
def arcsin_table() -> tuple[int, ...]:
    return _inverse_table(series.asin, 8192)


@cache
def arccos_table() -> tuple[int, ...]:
    return _inverse_table(series.acos, 8192)


@cache
def arctan_table() -> tuple[int, ...]:
    return _inverse_table(series.atan, 4096)


def _angle_index(angle: int) -> int:
    return (angle + (1 << 18)) >> 19


def _magnitude_index(value: int) -> int:
    return (abs(value) + (1 << 17)) >> 18


def sine(angle: int) -> int:
    return sincos_table()[_angle_index(angle)]


def cosine(angle: int) -> int:
    return sincos_table()[_angle_index(angle) + SINE_STEPS_PER_TURN // 4]


def arcsine(value: int) -> int:
    entry = arcsin_table()[_magnitude_index(value)]
    return u32(entry if value >= 0 else -entry)


def arccosine(value: int) -> int:
    entry = arccos_table()[_magnitude_index(value)]
    return u32(entry if value >= 0 else HALF_TURN - 1 - entry)


def heading(x: int, y: int) -> int:
    """Zero along +y and a quarter turn along +x. Both arguments are signed."""
    small, large = sorted((abs(x), abs(y)))
    if small == 0:
        angle = 0
    elif small == large:
        angle = EIGHTH_TURN
    else:
        ratio = (small << 31) // large
        angle = arctan_table()[(ratio + (1 << 18)) >> 19]
    if abs(x) > abs(y):
        angle = QUARTER_TURN - angle
    if y < 0:
        angle = HALF_TURN - angle
    if x < 0:
        angle = -angle
    return u32(angle)


def matrix_from_angles(heading_angle: int, pitch: int, roll: int) -> tuple[Row, Row, Row]:
    """The rows are right, forward and up."""
    sh, ch = sine(heading_angle), cosine(heading_angle)
    sp, cp = sine(pitch), cosine(pitch)
    sr, cr = sine(roll), cosine(roll)
    bracket_a = mul(sr, sp)
    bracket_b = mul(neg(cr), sp)
    return (
        (dot(cr, ch, sh, bracket_a), dot(neg(cr), sh, ch, bracket_a), mul(neg(sr), cp)),
        (mul(cp, sh), mul(cp, ch), sp),
        (dot(sr, ch, sh, bracket_b), dot(neg(sr), sh, ch, bracket_b), mul(cr, cp)),
    )
