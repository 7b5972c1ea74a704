"""Runs a file of test vectors against the reference. Exits 1 if a case fails."""

import json
import sys
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import lockstep
import q31
import q31_boundary

Operations = dict[str, Callable[..., Sequence[int]]]


def words(bits: int) -> tuple[int, int]:
    return divmod(bits, 1 << 32)


def sums(table: Sequence[int]) -> tuple[int, int]:
    return q31.u32(sum(table)), q31.u32(sum(entry * (i + 1) for i, entry in enumerate(table)))


def held_run(values: Sequence[int], yaw_per_tick: int, ticks: int) -> lockstep.Body:
    body = lockstep.Body(*values[:6])
    yaw, forward, strafe, jump = values[6:10]
    for tick in range(ticks):
        turned = (yaw + tick * yaw_per_tick) % lockstep.ANGLES_PER_TURN
        body = lockstep.step(body, lockstep.Input(turned, forward, strafe, jump != 0))
    return body


def with_hash(body: lockstep.Body) -> tuple[int, ...]:
    return (*body, *words(lockstep.hash_of(body)))


def scripted_run(ticks: int) -> tuple[int, ...]:
    bodies = list(islice(lockstep.scripted_run(), ticks))
    trace = lockstep.fnv1a(b"".join(lockstep.hash_of(body).to_bytes(8, "little") for body in bodies))
    return with_hash(bodies[-1]) + words(trace)


LOCKSTEP: Operations = {
    "table_entry": lambda index: [lockstep.quarter_table()[index]],
    "table_sums": lambda: sums(lockstep.quarter_table()),
    "step_of": lambda angle: [lockstep.step_of(angle)],
    "sincos": lambda angle: [lockstep.sin(angle), lockstep.cos(angle)],
    "step": lambda *values: held_run(values, 0, 1),
    "hash": lambda *body: words(lockstep.hash_of(lockstep.Body(*body))),
    "run": lambda *values: with_hash(held_run(values, values[10], values[11])),
    "scripted_run": scripted_run,
}

Q31_TABLES = (q31.sincos_table, q31.arcsin_table, q31.arccos_table, q31.arctan_table)

Q31: Operations = {
    "add_subtract_negate": lambda a, b: [q31.s32(a + b), q31.s32(a - b), q31.neg(a)],
    "angle_add_subtract_negate": lambda a, b: [q31.u32(a + b), q31.u32(a - b), q31.u32(-a)],
    "multiply": lambda a, b: [q31.mul(a, b)],
    "sum_of_products": lambda a, b, c, d: [q31.dot(a, b, c, d)],
    "table_entry": lambda table, index: [Q31_TABLES[table]()[index]],
    "table_sums": lambda table: sums(Q31_TABLES[table]()),
    "sine_cosine": lambda angle: [q31.sine(angle), q31.cosine(angle)],
    "arcsine": lambda value: [q31.arcsine(value)],
    "arccosine": lambda value: [q31.arccosine(value)],
    "heading": lambda x, y: [q31.heading(x, y)],
    "matrix_from_angles": lambda *angles: [m for row in q31.matrix_from_angles(*angles) for m in row],
    "angles_from_matrix": lambda *m: q31_boundary.angles_from_matrix(m[0:3], m[3:6], m[6:9]),
    "truncate_toward_zero": lambda high, low: words(q31_boundary.truncate_toward_zero(high << 32 | low)),
    "to_position": lambda high, low: [q31_boundary.to_integer(high << 32 | low, 1)],
    "to_q31": lambda high, low: [q31_boundary.to_integer(high << 32 | low, 1 << 31)],
    "to_angle": lambda high, low: [q31_boundary.to_angle(high << 32 | low)],
}


def main(arguments: list[str]) -> int:
    vectors = json.loads(Path(arguments[0]).read_text(encoding="utf-8")) if len(arguments) == 1 else {}
    if vectors.get("format") != 1:
        print("usage: check_vectors.py FILE, of format 1", file=sys.stderr)
        return 2
    answers = {"lockstep": LOCKSTEP, "q31": Q31}[vectors["core"]]
    cases = [(operation["name"], case) for operation in vectors["operations"] for case in operation["cases"]]
    failures = 0
    for name, case in cases:
        got = list(answers[name](*case["in"]))
        if got != case["out"] or not all(-(1 << 31) <= value < 1 << 32 for value in case["in"] + got):
            failures += 1
            print(f"{name}: got {got} for {case}")
    print(f"{failures} of {len(cases)} cases failed")
    return 1 if failures or not cases else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
