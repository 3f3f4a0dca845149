"""Loads the same items from a sheet and from JSON."""

import csv
from pathlib import Path

from growth import write
from measure import SATCHEL, Command, best_cost, peak_bytes, row

KEYS = ["displayName", "maxStack", "weight", "price", "tags"]


def costs(scene: Path) -> tuple[float, int]:
    command: Command = [SATCHEL, "run", scene, "--show", "steps"]
    return best_cost(command).cpu, peak_bytes(command)


def sheet_and_json(folder: Path, size: int) -> tuple[tuple[float, int], tuple[float, int]]:
    rows = {f"item{n}": [f"Item number {n}", 64, 0.5, n, "metal ore"] for n in range(size)}
    with (folder / "items.csv").open("w", newline="") as sheet:
        csv.writer(sheet).writerows([["ID", *KEYS], *([key, *cells] for key, cells in rows.items())])
    source = {"file": "items.csv", "id": "{ID}", "fields": {key: f"{{{key}}}" for key in KEYS}}
    items = {key: dict(zip(KEYS, cells, strict=True)) for key, cells in rows.items()}
    return costs(write(folder / "sheet.json", {"sources": [source]})), costs(write(folder / "a.json", {"items": items}))


def sheets(folder: Path) -> None:
    (small_time, small_peak), _ = sheet_and_json(folder, 10_000)
    (time, peak), (json_time, json_peak) = sheet_and_json(folder, 100_000)
    row(
        "A sheet of 100,000 items",
        f"{time:.2f} s, {peak / 2**20:.0f} MiB",
        f"{time / small_time:.1f} × and {peak / small_peak:.1f} × a tenth of them; "
        f"{time / json_time:.2f} × and {peak / json_peak:.2f} × the same in JSON",
    )
