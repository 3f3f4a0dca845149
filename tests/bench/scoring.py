"""The task generator and `eval`."""

import json
import subprocess
from pathlib import Path

from measure import SATCHEL, Command, best_cost, peak_bytes, row

OPTIONS = ["--length", "5-20", "--impossible", "0.2"]


def tasks(folder: Path) -> None:
    making: Command = [SATCHEL, "tasks", "--count", "1000", *OPTIONS]
    peaks = peak_bytes(making), peak_bytes([SATCHEL, "tasks", "--count", "100", *OPTIONS])
    row("`tasks`: 1,000 invented worlds of 5 to 20 steps", f"{best_cost(making, 2).cpu:.1f} s, {peaks[0] / 2**20:.0f} MiB",
        f"{peaks[0] / peaks[1]:.2f} × the memory of 100")

    made = [json.loads(line) for line in subprocess.run(making, check=True, capture_output=True).stdout.splitlines()]
    few, many = folder / "few.jsonl", folder / "many.jsonl"
    for path, copies in ((few, 1), (many, 20)):
        renamed = (task | {"task": task["task"] | {"id": str(number)}} for number, task in enumerate(made * copies))
        path.write_text("".join(json.dumps(task) + "\n" for task in renamed))
    scoring: Command = [SATCHEL, "eval", "--agent", "oracle"]
    peaks = peak_bytes([*scoring, few]), peak_bytes([*scoring, many])
    row("`eval --agent oracle` on them", f"{best_cost([*scoring, few]).cpu:.2f} s, {peaks[0] / 2**20:.0f} MiB",
        f"20,000 take {peaks[1] / peaks[0]:.2f} × the memory")

    hard: Command = [SATCHEL, "tasks", "--tier", "hard", "--count", "200", "--impossible", "0.1"]
    row("`tasks --tier hard`: 200 tasks with their proofs", f"{best_cost(hard, 1).cpu:.1f} s", "")
