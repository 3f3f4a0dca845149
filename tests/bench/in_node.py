"""The command of the npm package beside the native program."""

import os
import shutil
import subprocess
from pathlib import Path

from measure import SATCHEL, Command, best_cost, row


def npm(folder: Path) -> None:
    """Needs `cli/package npm` to have run. SATCHEL_AUDITED names further scenes to audit."""
    node = shutil.which("node") or "node"
    start = best_cost([node, "-e", ""]).cpu
    works: dict[str, Command] = {"The goldens": ["test", "golden", "--jobs", "1"]}
    for path in filter(None, os.environ.get("SATCHEL_AUDITED", "").split(os.pathsep)):
        works[f"`audit` of {Path(path).parent.name}"] = ["audit", path]
    for name, arguments in works.items():
        status = subprocess.run([SATCHEL, *arguments], capture_output=True, check=False).returncode
        native = best_cost([SATCHEL, *arguments], 5, status).cpu
        in_node = best_cost([node, "build-packages/npm/dist/command.js", *arguments], 5, status).cpu - start
        row(f"{name}, without Node's own start", f"{in_node:.2f} s of CPU", f"{in_node / native:.1f} × the native {native:.2f} s")
    for module in sorted(Path("build-packages/npm/dist").glob("*.wasm")):
        shutil.copy(module, folder)
        subprocess.run(["gzip", "--best", folder / module.name], check=True)
        row(module.name, f"{(folder / f'{module.name}.gz').stat().st_size / 1e6:.2f} MB gzipped")
