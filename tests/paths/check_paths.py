#!/usr/bin/env python3
"""Check paths against a Moving AI map with exact geometry that shares no code with the library.

    wend batch MAP SCEN --radius R --json | check_paths.py MAP R [MIN_PATHS]

Prints one JSON object of figures. Exits 1 if a path comes too close to a wall, if an end is not
where it was asked to be, or if there are fewer than MIN_PATHS paths. That is by default every query
up to R = 0.5, where all published scenarios are solvable, and none above.
"""
import json
import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

Point = Sequence[float]
Path = Sequence[Point]
Result = dict[str, Any]  # one line of `wend batch --json`

TOLERANCE = 1 / 256
SOLVABLE_RADIUS = 0.5
OPEN_GROUND = 6  # cells between the agent's rim and the nearest wall
SHARP_DEGREES = 30
STAGES = ("raw", "simplified", "smoothed")


class Walls:
    def __init__(self, path: str) -> None:
        with open(path) as file:
            words = file.read().split()
        if words[:1] != ["type"] or words[6:7] != ["map"]:
            sys.exit(f"{path}: not a Moving AI map")
        self.rows = words[7:]
        self.height, self.width = len(self.rows), len(self.rows[0])
        self.sums = [[0] * (self.width + 1)]
        for row in self.rows:
            line, run = [0], 0
            for cell, above in zip(row, self.sums[-1][1:]):
                run += cell not in ".GS"
                line.append(above + run)
            self.sums.append(line)

    def near(self, x0: int, y0: int, x1: int, y1: int) -> list[tuple[int, int]]:
        """The blocked cells in an inclusive box. Everything outside the map is blocked."""
        if x0 >= 0 and y0 >= 0 and x1 < self.width and y1 < self.height:
            top, bottom = self.sums[y0], self.sums[y1 + 1]
            if bottom[x1 + 1] - bottom[x0] == top[x1 + 1] - top[x0]:
                return []
        return [
            (x, y)
            for y in range(y0, y1 + 1)
            for x in range(x0, x1 + 1)
            if not (0 <= x < self.width and 0 <= y < self.height) or self.rows[y][x] not in ".GS"
        ]

    def clearance(self, a: Point, b: Point, reach: float) -> float:
        """The distance from segment ab to the nearest wall, capped at `reach`."""
        if math.dist(a, b) > 3:
            middle = lerp(a, b, 0.5)
            return min(self.clearance(a, middle, reach), self.clearance(middle, b, reach))
        x0, y0 = (math.floor(min(p, q) - reach) for p, q in zip(a, b))
        x1, y1 = (math.floor(max(p, q) + reach) for p, q in zip(a, b))
        return min([reach] + [segment_to_cell(a, b, x, y) for x, y in self.near(x0, y0, x1, y1)])


def lerp(a: Point, b: Point, t: float) -> Point:
    return (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t)


def point_to_segment(p: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    span = dx * dx + dy * dy
    t = ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / span if span else 0
    return math.dist(p, lerp(a, b, min(1, max(0, t))))


def segment_to_cell(a: Point, b: Point, x: int, y: int) -> float:
    mx, my = (a[0] + b[0]) / 2 - x - 0.5, (a[1] + b[1]) / 2 - y - 0.5
    hx, hy = (b[0] - a[0]) / 2, (b[1] - a[1]) / 2
    overlaps = abs(mx) <= 0.5 + abs(hx) and abs(my) <= 0.5 + abs(hy)
    if overlaps and abs(mx * hy - my * hx) <= 0.5 * (abs(hx) + abs(hy)):
        return 0.0
    ends = [math.hypot(max(x - p[0], p[0] - x - 1, 0), max(y - p[1], p[1] - y - 1, 0)) for p in (a, b)]
    corners = [point_to_segment((x + i, y + j), a, b) for i in (0, 1) for j in (0, 1)]
    return min(ends + corners)


def is_safe(walls: Walls, path: Path, radius: float) -> bool:
    segments = list(zip(path, path[1:])) or [(path[0], path[0])]
    least = min(walls.clearance(a, b, radius + TOLERANCE) for a, b in segments)
    return least > 1e-9 and least >= radius - TOLERANCE


def distinct(path: Path) -> Path:
    return [p for i, p in enumerate(path) if i == 0 or math.dist(p, path[i - 1]) > 1e-6]


def ends_moved(result: Result) -> bool:
    ends = [(0, result["from"])] + ([(-1, result["to"])] if result["status"] == "ok" else [])
    return any(math.dist(result[stage][i], asked) > 1e-6 for stage in STAGES for i, asked in ends)


def length(path: Path) -> float:
    return sum(map(math.dist, path, path[1:]))


def turn(a: Point, b: Point, c: Point) -> float:
    ux, uy, wx, wy = b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]
    return abs(math.atan2(ux * wy - uy * wx, ux * wx + uy * wy))


def along(path: Path, index: int, step: int) -> Point:
    """The point one cell of arc from vertex `index`, forward (step 1) or back (step -1)."""
    left = 1.0
    while 0 <= index + step < len(path):
        leg = math.dist(path[index], path[index + step])
        if leg >= left:
            return lerp(path[index], path[index + step], left / leg)
        left, index = left - leg, index + step
    return path[index]


def tightest_radius(path: Path) -> float:
    angle = max(turn(along(path, i, -1), path[i], along(path, i, 1)) for i in range(1, len(path) - 1))
    return 1 / max(angle, 1e-9)


def turns_in_the_open(walls: Walls, path: Path, radius: float) -> bool:
    """Does the path turn over 10 degrees on one stretch where no wall could be the reason?"""
    reach, total = radius + OPEN_GROUND, 0.0
    for a, b, c in zip(path, path[1:], path[2:]):
        angle = math.degrees(turn(a, b, c))
        if angle > 0.05:
            total = total + angle if walls.clearance(b, b, reach) >= reach else 0.0
        if total > 10:
            return True
    return False


def quantile(values: list[float], q: float) -> float | None:
    return round(sorted(values)[min(len(values) - 1, int(q * len(values)))], 3) if values else None


@dataclass
class Figures:
    queries: int
    paths: int
    unsafe: dict[str, int]
    ends_moved: int
    bent: int
    over_30_degrees: int
    turn_in_the_open: int
    max_turn_median: float | None
    max_turn_p95: float | None
    tightest_radius_median: float | None
    length_ratio_mean: float | None
    length_ratio_max: float | None

    def are_valid(self, radius: float, wanted: int | None = None) -> bool:
        if wanted is None:
            wanted = self.queries if radius <= SOLVABLE_RADIUS else 0
        faults = self.ends_moved + sum(self.unsafe.values())
        return self.queries > 0 and self.paths >= wanted and not faults


def measure(walls: Walls, radius: float, lines: Iterable[str]) -> Figures:
    results: list[Result] = [json.loads(line) for line in lines if line.strip()]
    found = [r for r in results if r["status"] in ("ok", "partial")]
    if any(not r.get(stage) for r in found for stage in STAGES):
        sys.exit("every stage is needed: run without --until")
    bent = [r for r in found if len(r["simplified"]) > 2 and len(distinct(r["smoothed"])) > 2]
    curves = [distinct(r["smoothed"]) for r in bent]
    turns = [math.degrees(max(map(turn, c, c[1:], c[2:]))) for c in curves]
    ratios = [length(r["smoothed"]) / length(r["simplified"]) for r in bent]
    return Figures(
        queries=len(results),
        paths=len(found),
        unsafe={s: sum(not is_safe(walls, r[s], radius) for r in found) for s in STAGES},
        ends_moved=sum(map(ends_moved, found)),
        bent=len(bent),
        over_30_degrees=sum(t > SHARP_DEGREES for t in turns),
        turn_in_the_open=sum(turns_in_the_open(walls, c, radius) for c in curves),
        max_turn_median=quantile(turns, 0.5),
        max_turn_p95=quantile(turns, 0.95),
        tightest_radius_median=quantile([tightest_radius(c) for c in curves], 0.5),
        length_ratio_mean=round(sum(ratios) / len(ratios), 4) if ratios else None,
        length_ratio_max=quantile(ratios, 1),
    )


def main() -> int:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    radius = float(sys.argv[2])
    figures = measure(Walls(sys.argv[1]), radius, sys.stdin)
    print(json.dumps(asdict(figures)))
    return 0 if figures.are_valid(radius, int(sys.argv[3]) if len(sys.argv) > 3 else None) else 1


if __name__ == "__main__":
    sys.exit(main())
