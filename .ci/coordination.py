"""Holds `rioja quorum` and `rioja ring` to the published figures in the directory it is given."""

import csv
import json
import math
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

DATA = Path(sys.argv[1])
RIOJA = Path(__file__).resolve().parent.parent / "rioja"


def rioja(*words):
    return json.loads(subprocess.check_output([RIOJA, *map(str, words), "--json"]))


def rows(name, up_to):
    return [row for row in csv.DictReader((DATA / name).open()) if int(row["n"]) <= up_to]


def quorum(n, algorithm):
    found = rioja("quorum", n, "--algorithm", algorithm)
    base = found["base"]
    assert len({(a - b) % n for a in base for b in base}) == n, f"{base} does not cover {n}"
    return len(base), found["attempts"]


def check_paper(row):
    found = quorum(int(row["n"]), "paper")
    assert found == (int(row["local_length"]), int(row["local_attempts"])), (row, found)


def check_best(row):
    n = int(row["n"])
    size, _ = quorum(n, "best")
    assert size <= int(row["best_known_size"]) + (n > 111), (row, size)


def radians(degrees_minutes):
    degrees = int(degrees_minutes)
    return 3.141592 * (degrees + (degrees_minutes - degrees) * 5 / 3) / 180


def geographic(a, b):
    (lat_a, long_a), (lat_b, long_b) = map(radians, a), map(radians, b)
    across = math.cos(long_a - long_b)
    cosine = (1 + across) * math.cos(lat_a - lat_b) - (1 - across) * math.cos(lat_a + lat_b)
    return int(6378.388 * math.acos(cosine / 2) + 1)


def weights(file, nodes, kind):
    """The weight between nodes i < j, as TSPLIB defines it for each kind of file."""
    section = re.search(r"_SECTION([-\d.\s]+)", file.read_text())[1]
    numbers = [float(word) for word in section.split()]
    points = list(zip(numbers[1::3], numbers[2::3]))
    return {
        "GEO": lambda i, j: geographic(points[i], points[j]),
        "EUC_2D": lambda i, j: int(math.dist(points[i], points[j]) + 0.5),
        "LOWER_DIAG_ROW": lambda i, j: numbers[j * (j + 1) // 2 + i],
        "FULL_MATRIX": lambda i, j: numbers[i * nodes + j],
    }[kind]


def check_ring(instance):
    name, nodes, kind, optimum = instance[0], int(instance[1]), instance[2], int(instance[3])
    weight = weights(DATA / "tsplib" / name, nodes, kind)
    roots = list(range(nodes))
    with tempfile.NamedTemporaryFile("w") as graph:
        links = [[i, j, weight(i, j)] for i, j in combinations(roots, 2)]
        json.dump({"roots": roots, "links": links}, graph)
        graph.flush()
        ring = rioja("ring", graph.name)
    print(f"{name}: {ring['cost']}, where the optimum is {optimum}")
    assert sorted(ring["order"]) == roots
    assert optimum <= ring["cost"] <= optimum * (1 if nodes <= 52 else 1.01)


def check_all(check, cases):
    assert cases, f"nothing for {check.__name__}"
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(check, cases))
    print(f"{check.__name__}: {len(cases)} cases hold")


origin = (DATA / "tsplib" / "ORIGIN").read_text()
check_all(check_ring, re.findall(r"^(\w+\.tsp) +(\d+) .* (\w+) +(\d+)$", origin, re.MULTILINE))
check_all(check_paper, rows("quorum-runs.csv", 79))
check_all(check_best, rows("difference-covers.csv", 150))
