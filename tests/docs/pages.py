"""Reads the examples, links and headings of a Markdown page."""

import re
from dataclasses import dataclass, field
from pathlib import Path

FILE_MARK = re.compile(r"<!-- file: (\S+) -->")
EMPTY_FOLDER_MARK = "<!-- empty folder -->"
FENCE = "```"
PROMPT = "$ "


class PageError(ValueError):
    """The page is written in a way that would hide an example from the test."""


@dataclass
class Block:
    line: int
    language: str
    file: str | None
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(line + "\n" for line in self.lines)


@dataclass
class Command:
    line: int
    text: str
    shown: list[str] = field(default_factory=list)


@dataclass
class Page:
    path: Path
    blocks: list[Block]
    prose: list[str]

    @property
    def starts_empty(self) -> bool:
        return EMPTY_FOLDER_MARK in self.prose

    def links(self) -> list[str]:
        """The targets of its relative links."""
        text = re.sub(r"`[^`\n]*`", "", "\n".join(self.prose))
        targets = re.findall(r"\]\(([^)\s]+)", text)
        return [target for target in targets if not re.match(r"[a-z]+:", target)]

    def anchors(self) -> set[str]:
        """Its headings, as GitHub spells them after a `#`."""
        titles = [line.lstrip("#").strip() for line in self.prose if re.match(r"#+ ", line)]
        return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def parse_page(path: Path, text: str) -> Page:
    page = Page(path, [], [])
    block: Block | None = None
    file: str | None = None
    for number, line in enumerate(text.splitlines(), start=1):
        if block is not None:
            if line == FENCE:
                page.blocks.append(block)
                block = None
            else:
                block.lines.append(line)
        elif line.startswith(FENCE):
            block, file = Block(number, line.removeprefix(FENCE), file), None
        elif file is not None:
            raise PageError(f"{path}:{number}: a block must follow the mark for {file} directly")
        elif mark := FILE_MARK.fullmatch(line):
            file = mark[1]
        elif re.match(r"[\s>]*(```|~~~|\$ |<!--\s*file)", line):
            raise PageError(f"{path}:{number}: this example is not in a form that the test runs")
        else:
            page.prose.append(line)
    if block is not None or file is not None:
        raise PageError(f"{path}: the page ends inside an example")
    return page


def read_page(path: Path) -> Page:
    return parse_page(path, path.read_text(encoding="utf-8"))


def commands_of(block: Block) -> list[Command]:
    """A command goes on to the next line after a backslash or a pipe."""
    commands: list[Command] = []
    for number, line in enumerate(block.lines, start=block.line + 1):
        if commands and not commands[-1].shown and commands[-1].text.endswith(("\\", "|")):
            commands[-1].text += "\n" + line
        elif line.startswith(PROMPT):
            commands.append(Command(number, line.removeprefix(PROMPT)))
        elif commands:
            commands[-1].shown.append(line)
        else:
            raise PageError(f"line {number}: a console block must start with a command")
    return commands


def matches(shown: list[str], printed: list[str]) -> bool:
    """A shown line `...` stands for any lines, or none."""
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"\n" for line in shown)
    return re.fullmatch(pattern, "".join(line + "\n" for line in printed)) is not None
