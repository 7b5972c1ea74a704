"""Real functions from integer series, so that no result depends on the platform's libm.

Arguments and results are fixed point: n stands for n / ONE. Angles are in radians. Every result is good to
2^-100, far finer than the 10^-15 that the tables need.
"""

FRACTION_BITS = 128
ONE = 1 << FRACTION_BITS


def _multiply(a: int, b: int) -> int:
    return a * b >> FRACTION_BITS


def _divide(a: int, b: int) -> int:
    return (a << FRACTION_BITS) // b


def _square_root(x: int) -> int:
    """For x >= 0. Newton's method falls from above until it reaches the floor of the root."""
    if x == 0:
        return 0
    radicand = x << FRACTION_BITS
    root = 1 << (radicand.bit_length() + 1) // 2
    while (better := (root + radicand // root) // 2) < root:
        root = better
    return root


def sin(x: int) -> int:
    """For 0 <= x <= 8, where cancellation costs under 12 bits and so needs no range reduction."""
    square = _multiply(x, x)
    total, term, degree, sign = 0, x, 1, 1
    while term:
        total += sign * term
        term = _multiply(term, square) // ((degree + 1) * (degree + 2))
        degree += 2
        sign = -sign
    return total


def _angle_of(x: int, y: int) -> int:
    """The direction of (x, y), in the first quadrant and not the origin."""
    # Adding a vector's length to x halves its angle. Three halvings bring the slope under 0.2.
    halvings = 3
    for _ in range(halvings):
        x += _square_root(_multiply(x, x) + _multiply(y, y))
    slope = _divide(y, x)
    square = _multiply(slope, slope)
    total, power, degree, sign = 0, slope, 1, 1
    while power:
        total += sign * (power // degree)
        power = _multiply(power, square)
        degree += 2
        sign = -sign
    return total << halvings


def _other_leg(leg: int) -> int:
    return _square_root(ONE - _multiply(leg, leg))


def asin(x: int) -> int:
    """For 0 <= x <= 1."""
    return _angle_of(_other_leg(x), x)


def acos(x: int) -> int:
    """For 0 <= x <= 1."""
    return _angle_of(x, _other_leg(x))


def atan(x: int) -> int:
    """For x >= 0."""
    return _angle_of(ONE, x)


PI = 4 * atan(ONE)
