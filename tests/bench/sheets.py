"""Loads the same items from a sheet, a workbook, JSON, and the files of Godot and Unity."""

import csv
from pathlib import Path

import openpyxl  # type: ignore[import-untyped]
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


def workbook(folder: Path) -> tuple[float, int]:
    """Of the rows that are in items.csv."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    with (folder / "items.csv").open(newline="") as rows:
        for cells in csv.reader(rows):
            sheet.append([float(cell) if cell[0].isdigit() else cell for cell in cells])
    book.save(folder / "items.xlsx")
    source = {"file": "items.xlsx", "id": "{ID}", "fields": {key: f"{{{key}}}" for key in KEYS}}
    return costs(write(folder / "workbook.json", {"sources": [source]}))


def engine_files(folder: Path, sample: Path, size: int) -> tuple[float, int]:
    """Of copies of a fixture's item, a hundred to a folder."""
    project = folder / f"{sample.stem}{size}" / "Assets"
    for number in range(size):
        path = project / str(number // 100) / f"item{number}{sample.suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(sample.read_text())
        Path(f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {number:032x}\n")
    keys = ("itemName", "GoldPrice") if sample.suffix == ".asset" else ("display_name", "price")
    fields = {"description": f"{{{keys[0]}}}", "price": f"{{{keys[1]}}}"}
    return costs(write(project / "scene.json", {"sources": [{"file": f"**/*{sample.suffix}", "id": "{$file}", "fields": fields}]}))


def sheets(folder: Path) -> None:
    (small_time, small_peak), _ = sheet_and_json(folder, 10_000)
    (time, peak), (json_time, json_peak) = sheet_and_json(folder, 100_000)
    row(
        "A sheet of 100,000 items",
        f"{time:.2f} s, {peak / 2**20:.0f} MiB",
        f"{time / small_time:.1f} × and {peak / small_peak:.1f} × a tenth of them; "
        f"{time / json_time:.2f} × and {peak / json_peak:.2f} × the same in JSON",
    )
    book_time, book_peak = workbook(folder)
    row("The same as a workbook", f"{book_time:.2f} s, {book_peak / 2**20:.0f} MiB", f"{book_time / time:.2f} × and {book_peak / peak:.2f} × the sheet")
    for engine, sample in (("Godot", "fixtures/godot/items/pick.tres"), ("Unity", "fixtures/unity/Assets/Items/Herb.asset")):
        (small_time, small_peak), (time, peak) = (engine_files(folder, Path(sample), size) for size in (1_000, 10_000))
        row(f"10,000 files of {engine}", f"{time:.2f} s, {peak / 2**20:.0f} MiB", f"{time / small_time:.1f} × and {peak / small_peak:.1f} × a tenth of them")
