"""Run the coverage experiments, and print their tables as Markdown."""

import argparse
import os

from . import comparison, groups, held_out, interval, rates

EXPERIMENTS = {
    "interval": interval.print_results,
    "comparison": comparison.print_results,
    "groups": groups.print_results,
    "held-out": held_out.print_results,
    "rates": rates.print_results,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiments", nargs="*", choices=EXPERIMENTS)
    os.environ["OMP_NUM_THREADS"] = "1"  # the runner has a process on each core
    for name in parser.parse_args().experiments or EXPERIMENTS:
        EXPERIMENTS[name]()
