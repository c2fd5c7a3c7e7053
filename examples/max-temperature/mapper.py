#!/usr/bin/env python3
"""Gives the year and the temperature, in tenths of a degree, of each reading that can be trusted."""
import sys

for line in sys.stdin:
    if not line.strip():
        continue
    year, temperature, quality = line[15:19], line[87:92], line[92:93]
    if temperature == "+9999" or quality not in "01459":
        print("reporter:counter:Readings,Discarded,1", file=sys.stderr)
    else:
        print(f"{year}\t{int(temperature)}")
