"""Angles from a matrix and the conversions from doubles, as docs/q31.md states them.

A double is given and returned as its 64 bits.
"""

import struct
from collections.abc import Sequence
from fractions import Fraction

import q31

MIN = -(1 << 31)
SIGN = 1 << 63
INFINITY = 0x7FF << 52
TURNS_PER_RADIAN = Fraction(float.fromhex("0x1.45f306dc9c883p-3"))


def angles_from_matrix(right: Sequence[int], forward: Sequence[int], up: Sequence[int]) -> q31.Row:
    h = q31.heading(forward[0], forward[1])
    c = q31.s32((forward[0] * q31.sine(h) + forward[1] * q31.cosine(h)) >> 32)
    p = q31.heading(forward[2] >> 1, c)
    if (p + (1 << 18)) >> 19 in (2048, 6144):
        return q31.u32(-q31.heading(right[1], right[0])), 0xC0000000 if forward[2] < 0 else 0x40000000, 0
    return h, p, q31.u32(-q31.heading(right[2], up[2]))


def _value(bits: int) -> Fraction:
    return Fraction(struct.unpack(">d", bits.to_bytes(8, "big"))[0])


def truncate_toward_zero(bits: int) -> int:
    size = bits % SIGN
    if size >= INFINITY:
        return bits if size == INFINITY else bits | 1 << 51
    return bits & SIGN | int.from_bytes(struct.pack(">d", int(_value(size))), "big")


def to_integer(bits: int, scale: int) -> int:
    if bits % SIGN > INFINITY:
        return 0
    if bits % SIGN == INFINITY:
        return MIN if bits & SIGN else q31.MAX
    return min(max(int(_value(bits) * scale), MIN), q31.MAX)


def to_angle(bits: int) -> int:
    return 0 if bits % SIGN >= INFINITY else q31.u32(int(_value(bits) * TURNS_PER_RADIAN * (1 << 32)))
