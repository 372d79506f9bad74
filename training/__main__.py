"""python -m training [doit's command and options] [all | STEP ...] [start=COMMIT]"""

import signal
import sys
from typing import Any

from doit.cmd_base import TaskLoader2
from doit.doit_cmd import DoitMain
from doit.task import Task

from training.common import scratch
from training.runner import task
from training.steps import STEPS


class Loader(TaskLoader2):
    def load_doit_config(self) -> dict[str, Any]:
        return {"dep_file": str(scratch("record.json")), "backend": "json", "verbosity": 2, "default_tasks": []}

    def load_tasks(self, cmd: Any, pos_args: list[str]) -> list[Task]:
        return list(map(task, STEPS))


def main(arguments: list[str]) -> int:
    # doit takes any NAME=VALUE, and a mistyped one would cost hours.
    options = [one for one in arguments if "=" in one and not one.startswith("-")]
    if unknown := {one.partition("=")[0] for one in options} - {step.option for step in STEPS}:
        sys.exit(f"No step has the option {min(unknown)}; run `python -m training` to list them.")
    if arguments == options:  # nor should hours of training start by accident
        listed = (f"{step.name:22}{step.about}{' (not in all)' * step.on_request}" for step in STEPS)
        print("\n".join([__doc__, "", *listed]))
        return 0
    everything = [step.name for step in STEPS if not step.on_request]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that doit records the steps that have finished
    try:
        return DoitMain(Loader()).run([name for one in arguments for name in (everything if one == "all" else [one])])
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on from here.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
