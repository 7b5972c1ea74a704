"""The lockstep core, written from docs/lockstep.md alone.

Angles are in 1/65,536 turn, speeds in 1/1,024 m/s and coordinates in 1/65,536 m. A tick is 1/64 s.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import series

ANGLES_PER_TURN = 65536
ANGLES_PER_STEP = 16
STEPS_PER_TURN = 4096
STEPS_PER_QUARTER = 1024
Q14_ONE = 16384

FULL_PUSH = 127
RUN_SPEED = 8128
TAKE_OFF_SPEED = 6400
FLOOR_ACCELERATION = 1280  # speed per tick
AIR_ACCELERATION = 160  # speed per tick
GRAVITY = 320  # speed per tick
SPEED_LIMIT = 30720
POSITION_LIMIT = 1 << 30

FNV_OFFSET_BASIS = 0xCBF29CE484222325
FNV_PRIME = 0x100000001B3


class Body(NamedTuple):
    x: int = 0
    y: int = 0
    z: int = 0
    vx: int = 0
    vy: int = 0
    vz: int = 0


class Input(NamedTuple):
    yaw: int
    forward: int
    strafe: int  # positive is to the right
    jump: bool


class Wish(NamedTuple):
    dx: int  # Q14
    dy: int  # Q14
    half_speed: int


class Phase(NamedTuple):
    first_tick: int
    last_tick: int
    first_yaw: int
    yaw_per_tick: int
    forward: int
    strafe: int
    jump_period: int | None  # ticks


SCRIPT = (
    Phase(0, 59, 0, 0, 127, 0, None),
    Phase(60, 179, 0, 411, 127, 0, None),
    Phase(180, 239, 49320, -8, 0, -128, None),
    Phase(240, 319, 48840, -263, 127, 127, None),
    Phase(320, 369, 27800, 0, 127, 0, 50),
    Phase(370, 529, 27800, 190, 0, -127, 1),
    Phase(530, 639, 58200, 0, 0, 0, None),
    Phase(640, 679, 58200, 1021, 1, 0, None),
    Phase(680, 759, 33500, -97, -23, 9, None),
    Phase(760, 849, 25740, 1777, -90, -61, 45),
    Phase(850, 939, 54600, 16, 5, -3, None),
    Phase(940, 999, 56040, -350, 101, 77, 44),
)


def clamp(a: int, low: int, high: int) -> int:
    return min(max(a, low), high)


def sign(a: int) -> int:
    return (a > 0) - (a < 0)


def scale(a: int, b: int) -> int:
    """A Q15 product, with ties toward plus infinity."""
    return (a * b + 16384) // 32768


@cache
def quarter_table() -> tuple[int, ...]:
    sines = (series.sin(i * series.PI // (2 * STEPS_PER_QUARTER)) for i in range(STEPS_PER_QUARTER + 1))
    return tuple((Q14_ONE * sine + series.ONE // 2) // series.ONE for sine in sines)


def _folded_step(angle: int) -> int:
    half = angle % 32768
    folded = min(half, 32768 - half)
    return (folded + 8) // ANGLES_PER_STEP


def sin(angle: int) -> int:
    magnitude = quarter_table()[_folded_step(angle)]
    return -magnitude if angle >= 32768 else magnitude


def cos(angle: int) -> int:
    magnitude = quarter_table()[STEPS_PER_QUARTER - _folded_step(angle)]
    return -magnitude if 16384 < angle < 49152 else magnitude


def step_of(angle: int) -> int:
    return (angle + 8 - (angle // 16384) % 2) // ANGLES_PER_STEP % STEPS_PER_TURN


def turn_and_stretch(slope: int) -> tuple[int, int]:
    """With t = slope / 127: atan(t) in steps, and sqrt(1 + t^2) - 1 in Q15."""
    t = 258 * slope
    turn = scale(t, 671 + scale(t, -118 + scale(t, -41)))
    stretch = scale(t, -205 + scale(t, 18013 + scale(t, -4235)))
    return turn, stretch


def wish_of(controls: Input) -> Wish:
    ahead = min(abs(controls.forward), FULL_PUSH)
    aside = min(abs(controls.strafe), FULL_PUSH)
    larger = max(ahead, aside)
    reciprocal = 32767 // larger if larger else 0
    turn, stretch = turn_and_stretch(scale(min(ahead, aside) * reciprocal, 127))
    if aside > ahead:
        turn = STEPS_PER_QUARTER - turn
    if controls.forward < 0:
        turn = 2 * STEPS_PER_QUARTER - turn
    if controls.strafe > 0:
        turn = -turn
    heading = ANGLES_PER_STEP * ((step_of(controls.yaw) + turn) % STEPS_PER_TURN)
    half_speed = min(32 * larger + scale(32 * larger, stretch), RUN_SPEED // 2)
    return Wish(cos(heading), sin(heading), half_speed)


def _after_friction(speed: int) -> int:
    return sign(speed) * (29 * abs(speed) // 32)


def _limited(speed: int) -> int:
    return clamp(speed, -SPEED_LIMIT, SPEED_LIMIT)


def _accelerated(speed: int, half_gain: int, direction: int) -> int:
    return _limited(speed + sign(direction) * scale(4 * half_gain, abs(direction)))


def _moved(coordinate: int, speed: int, low: int) -> int:
    wrapped = (coordinate + speed + (1 << 31)) % (1 << 32) - (1 << 31)
    return clamp(wrapped, low, POSITION_LIMIT)


def step(body: Body, controls: Input) -> Body:
    on_floor = body.z <= 0
    wish = wish_of(controls)

    vx, vy = body.vx, body.vy
    if on_floor:
        vx, vy = _after_friction(vx), _after_friction(vy)

    half_along = scale(vx, wish.dx) + scale(vy, wish.dy)
    half_limit = min(wish.half_speed, (FLOOR_ACCELERATION if on_floor else AIR_ACCELERATION) // 2)
    half_gain = clamp(wish.half_speed - half_along, 0, half_limit)
    vx = _accelerated(vx, half_gain, wish.dx)
    vy = _accelerated(vy, half_gain, wish.dy)

    if on_floor:
        vz = TAKE_OFF_SPEED - GRAVITY // 2 if controls.jump else 0  # the mean speed over the tick
    else:
        vz = _limited(body.vz - GRAVITY)

    x = _moved(body.x, vx, -POSITION_LIMIT)
    y = _moved(body.y, vy, -POSITION_LIMIT)
    z = _moved(body.z, vz, 0)
    return Body(x, y, z, vx, vy, vz)


def fnv1a(data: bytes) -> int:
    state = FNV_OFFSET_BASIS
    for byte in data:
        state = (state ^ byte) * FNV_PRIME % (1 << 64)
    return state


def hash_of(body: Body) -> int:
    fields = ((body.x, 4), (body.y, 4), (body.z, 4), (body.vx, 2), (body.vy, 2), (body.vz, 2))
    return fnv1a(b"".join(value.to_bytes(size, "little", signed=True) for value, size in fields))


def scripted_run() -> Iterator[Body]:
    """The body after each tick."""
    body = Body()
    for phase in SCRIPT:
        for k in range(phase.last_tick - phase.first_tick + 1):
            yaw = (phase.first_yaw + k * phase.yaw_per_tick) % ANGLES_PER_TURN
            jump = phase.jump_period is not None and k % phase.jump_period == 0
            body = step(body, Input(yaw, phase.forward, phase.strafe, jump))
            yield body
