"""What `python -m site_builder` and `site-builder` run."""

import gc
import sys


def run() -> int:
    # A build makes millions of small objects and few cycles, so collecting often only costs time.
    # What is frozen is never searched for cycles: first the imports, and at the end everything.
    gc.set_threshold(50_000)
    from site_builder.cli import main

    gc.freeze()
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(run())
