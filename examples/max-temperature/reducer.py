#!/usr/bin/env python3
"""Its input is sorted, so the lines of one year come together. It serves as a combiner too."""
import itertools
import sys

pairs = (line.split() for line in sys.stdin)
for year, readings in itertools.groupby(pairs, key=lambda pair: pair[0]):
    print(f"{year}\t{max(int(temperature) for _, temperature in readings)}")
