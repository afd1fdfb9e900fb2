import sys

from . import rules
from .server import set_up


def main() -> None:
    set_up()
    from . import crowd, export, pages, timings  # they need Django

    parts = {
        "speed": rules.speed,
        "goals": rules.goals,
        "forecasts": pages.beside_forecasts,
        "pages": timings.against_baseline,
        "crowd": crowd.twenty_campaigns,
        "phone": crowd.first_load,
        "export": export.round_trips,
    }
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {unknown.pop()}. The parts are {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        print(f"== {name}", flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
