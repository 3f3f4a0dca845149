"""Each folder of lib/ includes only those before it in lib/CMakeLists.txt."""

import pathlib
import re
import tempfile
import unittest

LIB = pathlib.Path(__file__).parents[2] / "lib"
LAYERS = re.search(r"set\(layers ([^)]*)\)", (LIB / "CMakeLists.txt").read_text())[1].split()


def upward_includes(root):
    found = []
    for path in sorted(root.rglob("*.?pp")):
        name = path.relative_to(root)
        layer = name.parts[0]
        order = [*LAYERS, "python"]
        allowed = ["satchel"] if layer == "include" else order[: order.index(layer) + 1]
        if layer == "api":
            allowed = [*allowed, "satchel"]
        for header in re.findall(r'#include "([^"]+)"', path.read_text()):
            if header.split("/")[0] not in allowed or ".." in header:
                found.append(f"{name} includes {header}")
    return found


class Layers(unittest.TestCase):
    def test_no_include_points_up(self):
        self.assertEqual(upward_includes(LIB), [])

    def test_one_that_does_is_found(self):
        with tempfile.TemporaryDirectory() as folder:
            (pathlib.Path(folder) / "rules").mkdir()
            source = '#include "model/world.hpp"\n#include "session/call.hpp"\n#include "io/output.hpp"\n'
            (pathlib.Path(folder) / "rules/a.cpp").write_text(source)
            self.assertEqual(
                upward_includes(pathlib.Path(folder)),
                ["rules/a.cpp includes session/call.hpp", "rules/a.cpp includes io/output.hpp"],
            )

    def test_one_file_calls_the_system(self):
        posix = re.compile(r"#include <(sys/|linux/|(unistd|fcntl|iconv|pthread|dirent|poll|spawn)\.h)")
        users = [str(path.relative_to(LIB)) for path in LIB.rglob("*.?pp") if posix.search(path.read_text())]
        self.assertEqual(users, ["base/system.cpp"])

    def test_the_manual_lists_the_layers_in_order(self):
        page = (LIB.parent / "docs/architecture.md").read_text()
        self.assertEqual(re.findall(r"^\| `lib/(\w+)`", page, re.MULTILINE), [*LAYERS, "python"])
