"""What `python -m site_builder` and `site-builder` run."""

import gc
import sys


def run() -> int:
    # The imports last until the exit, where everything goes. Neither is worth a search for cycles.
    gc.disable()
    from site_builder.cli import main

    gc.freeze()
    gc.enable()
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(run())
