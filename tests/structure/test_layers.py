"""The groups and folders of lib/ include only what lib/CMakeLists.txt allows them."""

import pathlib
import re
import tempfile
import unittest

LIB = pathlib.Path(__file__).parents[2] / "lib"
MANUAL = (LIB.parent / "docs/architecture.md").read_text()
DECLARED = re.findall(
    r"^satchel_add_group\((\w+) FOLDERS ([^)]*?)(?:\s+USES ([^)]*))?\)", (LIB / "CMakeLists.txt").read_text(), re.MULTILINE
)
FOLDERS = {group: [name for name in folders.split() if name.isalpha()] for group, folders, _ in DECLARED}
FOLDERS["bindings"].append("python")
USES = {group: uses.split() for group, _, uses in DECLARED}


def allowed_in(group, folder):
    below = FOLDERS[group][: FOLDERS[group].index(folder) + 1]
    public_header = ["satchel"] if group == "bindings" else []
    return below + public_header + [name for used in USES[group] for name in FOLDERS[used]]


def forbidden_includes(root):
    found = []
    for path in sorted(root.rglob("*.?pp")):
        name = path.relative_to(root)
        allowed = [] if name.parts[0] == "include" else allowed_in(*name.parts[:2])
        for header in re.findall(r'#include "([^"]+)"', path.read_text()):
            if header.split("/")[0] not in allowed or ".." in header:
                found.append(f"{name} includes {header}")
    return found


def files_matching(pattern):
    return sorted(str(path.relative_to(LIB)) for path in LIB.rglob("*.?pp") if re.search(pattern, path.read_text()))


class Layers(unittest.TestCase):
    def test_no_include_is_forbidden(self):
        self.assertEqual(forbidden_includes(LIB), [])

    def test_a_forbidden_include_is_found(self):
        sources = {
            "core/rules/a.cpp": ["model/world.hpp", "session/call.hpp", "solver/solver.hpp", "io/output.hpp"],
            "hosting/room/b.cpp": ["session/call.hpp", "briefing/details.hpp"],
        }
        with tempfile.TemporaryDirectory() as folder:
            for name, headers in sources.items():
                (path := pathlib.Path(folder, name)).parent.mkdir(parents=True)
                path.write_text("".join(f'#include "{header}"\n' for header in headers))
            expected = [f"{name} includes {header}" for name, headers in sources.items() for header in headers[1:]]
            self.assertEqual(forbidden_includes(pathlib.Path(folder)), expected)

    def test_no_two_headers_define_the_same_type(self):
        # The linker would silently give both types the same destructor. These two headers have other namespaces.
        headers = [path for path in LIB.rglob("*.hpp") if path.name not in ("declaration.hpp", "engine.hpp")]
        names = [name for path in headers if "include" not in path.parts
                 for name in re.findall(r"^(?:class|struct) (\w+) [{:]", path.read_text(), re.MULTILINE)]
        self.assertEqual(sorted({name for name in names if names.count(name) > 1}), [])

    def test_only_the_files_for_each_system_call_it(self):
        system = r"#include <(sys/|linux/|(unistd|fcntl|iconv|pthread|dirent|poll|spawn|fnmatch|windows|io)\.h)|_WIN32|__EMSCRIPTEN__|__linux__"
        sources = [path for folder in (LIB, LIB.parent / "cli") for path in folder.rglob("*.?pp") if "node_modules" not in path.parts]
        folders = {str(path.parent.relative_to(LIB.parent)) for path in sources if re.search(system, path.read_text())}
        # Rooms are built only for Unix.
        self.assertEqual(folders, {"lib/core/base/systems", "cli/systems", "cli/room"})

    def test_recipes_are_read_through_their_exchanges(self):
        # The sources and the task sketches have recipe types of their own.
        allowed = ("core/model/", "core/schema/", "core/scenes/loot_reading", "core/rules/ingredient_matching", "core/verbs/player/craft",
                   "content/", "agents/tasks/hard_world", "agents/tasks/invented_world", "agents/tasks/world_sketch")
        readers = files_matching(r"(\.|->|::)(inputs|outputs)\b(?!\()")
        self.assertIn("core/verbs/player/craft.cpp", readers)
        self.assertEqual([name for name in readers if not name.startswith(allowed)], [])

    def test_the_manual_gives_what_each_group_may_use(self):
        rows = re.findall(r"^\| `lib/(\w+)` \|[^|]*\|([^|]*)\|", MANUAL, re.MULTILINE)
        self.assertEqual({group: re.findall(r"`(\w+)`", uses) for group, uses in rows}, USES)

    def test_the_manual_lists_the_folders_in_order(self):
        expected = [(group, folder) for group, folders in FOLDERS.items() for folder in folders]
        table = MANUAL.split("## Folders")[1].split("\n## ")[0]
        self.assertEqual(re.findall(r"^\| `(\w+)/(\w+)` \|", table, re.MULTILINE), expected)
