#!/usr/bin/env python3
import sys

write = sys.stdout.write
for line in sys.stdin:
    for word in line.split():
        write(word + "\t1\n")
