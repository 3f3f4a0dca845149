"""Runs a page's examples in one shell, so that variables, `$?` and `cd` carry over."""

import contextlib
import functools
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import PROMPT, Block, Command, Page, PageError, commands_of

ROOT = Path(__file__).resolve().parents[2]
SECONDS_FOR_A_PAGE = 60
# tests/package and tests/platforms run the programs in these languages; `sh` is for what no test can run.
NOT_RUN = {"sh", "text", "cpp", "cmake", "c", "csharp", "lua", "js", "html"}


def program() -> Path:
    if "SATCHEL" not in os.environ:
        raise RuntimeError("set SATCHEL to the path of the satchel program")
    return Path(os.environ["SATCHEL"]).resolve(strict=True)


@functools.cache
def satchel(*arguments: str) -> str:
    return subprocess.run([program(), *arguments], check=True, capture_output=True, encoding="utf-8").stdout


def is_scene(block: Block) -> bool:
    keys = set(re.findall(r"^([\w$]+):", block.text, re.MULTILINE))
    return not keys.isdisjoint(json.loads(satchel("schema"))["properties"])


def writing(block: Block, name: str) -> str:
    folder = shlex.quote(str(Path(name).parent))
    return f"mkdir -p {folder} && printf %s {shlex.quote(block.text)} > {shlex.quote(name)}"


def commands_for(block: Block) -> list[Command]:
    """What tests this block. Raises PageError for one that would go untested by mistake."""
    if block.file is not None:
        return [Command(block.line, writing(block, block.file))]
    if block.language == "console" and block.lines:
        return commands_of(block)
    if any(line.startswith(PROMPT) for line in block.lines):
        raise PageError(f"line {block.line}: commands with a prompt belong in a console block")
    if block.language == "yaml" and is_scene(block):
        name = f"scene-at-line-{block.line}.yaml"
        return [Command(block.line, f"{writing(block, name)} && satchel check {name} && rm {name}")]
    if block.language == "json":
        return [Command(block.line, f"jq empty <<< {shlex.quote(block.text)}")]
    is_workflow = block.language == "yaml" and "jobs:" in block.lines
    if block.language in NOT_RUN or is_workflow:
        return []
    raise PageError(f"line {block.line}: nothing tests this `{block.language}` block")


def script_for(commands: list[Command], outputs: Path) -> str:
    lines = ["restore_status() { return ${last_status:-0}; }"]
    for command in commands:
        output = shlex.quote(str(outputs / str(command.line)))
        lines += [f"exec > {output} 2>&1", "restore_status", command.text, "last_status=$?"]
    return "\n".join(lines) + "\n"


def run_shell(script: Path, folder: Path, tools: Path) -> None:
    environment = {**os.environ, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}", "LC_ALL": "C"}
    with subprocess.Popen(
        ["bash", script], cwd=folder, env=environment, stdin=subprocess.DEVNULL, start_new_session=True
    ) as shell:
        try:
            shell.wait(SECONDS_FOR_A_PAGE)
        finally:
            # An example may have left a room running.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)


def run_page(page: Page) -> list[tuple[Command, list[str] | None]]:
    """Gives each command with the lines that it printed, or None if the shell never came to it."""
    commands = [command for block in page.blocks for command in commands_for(block)]
    if not commands:
        return []
    with tempfile.TemporaryDirectory() as temporary:
        folder, tools, outputs = (Path(temporary, name) for name in ("work", "tools", "outputs"))
        for made in (folder, tools, outputs):
            made.mkdir()
        (tools / "satchel").symlink_to(program())
        (tools / "python3").symlink_to(sys.executable)
        if not page.starts_empty:
            for name in ("fixtures", "golden"):
                shutil.copytree(ROOT / name, folder / name)
        script = Path(temporary, "page.sh")
        script.write_text(script_for(commands, outputs), encoding="utf-8")
        run_shell(script, folder, tools)
        printed = {int(path.name): path.read_text("utf-8").splitlines() for path in outputs.iterdir()}
    return [(command, printed.get(command.line)) for command in commands]
