"""Prints the reference's answer to one question, as decimal integers, one a line."""

import sys
from collections.abc import Callable, Iterable, Iterator

import lockstep
import q31

LOOKUP_CASES = 4096


def lockstep_trig() -> Iterator[int]:
    for angle in range(lockstep.ANGLES_PER_TURN):
        yield lockstep.sin(angle)
        yield lockstep.cos(angle)


def lockstep_hashes() -> Iterator[int]:
    return map(lockstep.hash_of, lockstep.scripted_run())


def q31_tables() -> Iterator[int]:
    return map(q31.u32, q31.sincos_table() + q31.arcsin_table() + q31.arccos_table() + q31.arctan_table())


def lookup_pairs() -> Iterator[tuple[int, int]]:
    for i in range(LOOKUP_CASES):
        # Large odd multipliers scatter the cases over all 32 bits.
        yield q31.u32(i * 2654435761), q31.u32(i * i * 40503 + i * 2246822519)
    # Ties of each index and of the product, axes, diagonals and limits.
    edges = [
        q31.u32(sign * edge)
        for bit in (0, 13, 17, 18, 30, 31)
        for edge in ((1 << bit) - 1, 1 << bit, 3 << bit)
        for sign in (1, -1)
    ]
    yield from ((a, b) for a in edges for b in edges)


def q31_lookups() -> Iterator[int]:
    for a, b in lookup_pairs():
        c = a ^ (b >> 3)
        signed_a, signed_b = q31.s32(a), q31.s32(b)
        right, forward, up = q31.matrix_from_angles(a, b, c)
        results = (
            q31.sine(a),
            q31.cosine(a),
            q31.arcsine(signed_a),
            q31.arccosine(signed_a),
            q31.heading(signed_a, signed_b),
            q31.mul(signed_a, signed_b),
        )
        yield from map(q31.u32, results + right + forward + up)


QUESTIONS: dict[str, Callable[[], Iterable[int]]] = {
    "lockstep-table": lockstep.quarter_table,
    "lockstep-trig": lockstep_trig,
    "lockstep-hashes": lockstep_hashes,
    "q31-tables": q31_tables,
    "q31-lookups": q31_lookups,
}


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0] not in QUESTIONS:
        print(f"usage: answer.py {{{'|'.join(QUESTIONS)}}}", file=sys.stderr)
        return 2
    sys.stdout.write("".join(f"{number}\n" for number in QUESTIONS[arguments[0]]()))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
