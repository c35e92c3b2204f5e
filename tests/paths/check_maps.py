#!/usr/bin/env python3
"""Run check_paths.py over `wend batch` on every map of a folder, at six radii.

Exits 1 if any path is unsafe, or if the curves are less smooth or longer than Wend promises.
"""
import argparse
import subprocess
import sys
from pathlib import Path

from check_paths import Figures, Walls, measure

RADII = (0, 0.4, 0.5, 1, 1.25, 2.5)
MOST_SHARP_SHARE = 0.005
# On maps with room to turn, a typical curve's tightest bend is at least this wide.
ROOMY_MAPS = ("den520d", "AR0011SR", "Berlin_0_512", "Paris_0_1024")
ROOMY_RADIUS = 0.4
LEAST_BEND_RADIUS = 4.5
MOST_OPEN_SHARE = 0.005  # of curves that turn where no wall could be the reason
MOST_LENGTH_RATIO = 1.015  # of a curve to its taut key points, which it has to go round
MEDIAN_QUERIES = 200  # the fewest for that median, which a small sample would leave to chance


def check_map(program: str, level: Path, queries: int, faults: list[str]) -> list[Figures]:
    walls, scenarios = Walls(str(level)), Path(f"{level}.scen")
    available = len(scenarios.read_text().splitlines())
    runs = []
    for radius in RADII:
        is_roomy = level.stem in ROOMY_MAPS and radius == ROOMY_RADIUS
        every = max(1, available // max(queries, MEDIAN_QUERIES if is_roomy else 1))
        command = [program, "batch", str(level), str(scenarios), "--json"]
        command += ["--radius", str(radius), "--every", str(every)]
        figures = measure(walls, radius, subprocess.check_output(command, text=True).splitlines())
        runs.append(figures)
        where, bend = f"{level.stem} at R = {radius}", figures.tightest_radius_median or 0
        print(f"{where:28} {figures.paths:5} paths, {figures.over_30_degrees} sharp, bends {bend}")
        if not figures.are_valid(radius):
            faults.append(f"{where}: {figures}")
        if is_roomy and bend < LEAST_BEND_RADIUS:
            faults.append(f"{where}: the median tightest radius is {bend}")
    return runs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the wend program")
    parser.add_argument("maps", type=Path, help="a folder of NAME.map and NAME.map.scen")
    parser.add_argument("--queries", type=int, default=40, help="for each map and radius, about")
    options = parser.parse_args()

    faults: list[str] = []
    runs: list[Figures] = []
    for level in sorted(options.maps.glob("*.map")):
        runs += check_map(options.program, level, options.queries, faults)
    bent = sum(run.bent for run in runs)
    if not bent:
        sys.exit(f"{options.maps}: no map gave a curve")

    sharp = sum(run.over_30_degrees for run in runs)
    ratio = sum(run.bent * (run.length_ratio_mean or 0) for run in runs) / bent
    paths = sum(run.paths for run in runs)
    print(f"all maps: {paths} paths, {sharp} of {bent} curves sharp, length ratio {ratio:.4f}")
    if sharp > MOST_SHARP_SHARE * bent:
        faults.append("too many curves have a sharp vertex")
    if sum(run.turn_in_the_open for run in runs) > MOST_OPEN_SHARE * bent:
        faults.append("too many curves turn in the open")
    if ratio > MOST_LENGTH_RATIO:
        faults.append("curves are on average too much longer than their key points")
    for fault in faults:
        print("FAILED:", fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
