"""The packages, and the library as a program outside the project gets it."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SATCHEL_BUILD"])


class Package(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def check_the_manuals_program(self, way_to_find_satchel, *options, build=None):
        page = (ROOT / "docs/library.md").read_text()
        program, output = re.search(r"```cpp\n(.*?)```.*?```text\n(.*?)```", page, re.S).groups()
        (self.folder / "main.cpp").write_text(program)
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(game LANGUAGES CXX)\n"
            f"{way_to_find_satchel}\n"
            "add_executable(game main.cpp)\ntarget_link_libraries(game PRIVATE satchel::satchel)\n"
        )
        self.call("cmake", "-S", ".", "-B", "out", "-G", "Ninja", *options)
        (build or (lambda: self.call("cmake", "--build", "out")))()
        self.assertEqual(self.call("out/game"), output)

    def test_find_package(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.check_the_manuals_program("find_package(satchel REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")

    def test_fetch_content(self):
        shutil.copytree(ROOT / "lib", self.folder / "origin/lib")
        shutil.copy(ROOT / "CMakeLists.txt", self.folder / "origin")
        git = ("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--message", "Copy the library")
        self.check_the_manuals_program(
            "include(FetchContent)\n"
            f"FetchContent_Declare(satchel GIT_REPOSITORY file://{self.folder}/origin GIT_TAG main)\n"
            "FetchContent_MakeAvailable(satchel)",
            build=self.build_with_the_engine_of_the_tests,
        )

    def build_with_the_engine_of_the_tests(self):
        """Compiles the game and one group, and links as the project says. The wheel's test compiles every group."""
        self.call("ninja", "-C", "out", "CMakeFiles/game.dir/main.cpp.o", "_deps/satchel-build/lib/CMakeFiles/"
                  "satchel-bindings.dir/Unity/unity_bindings_api_cxx.cxx.o")
        shutil.copy(BUILD / "lib/libsatchel.a", self.folder / "out/_deps/satchel-build/lib")
        self.call("sh", "-c", "cd out && " + self.call("ninja", "-C", "out", "-t", "commands", "-s", "game"))

    def test_the_deb_has_what_debian_expects(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "made", "-G", "DEB")
        deb = next(self.folder.glob("made/*.deb"))
        self.assertRegex(self.call("dpkg-deb", "--field", deb, "Depends"), r"^libc6 \(>= [\d.]+\)$")
        self.call("dpkg-deb", "--extract", deb, "deb")
        program, share = self.folder / "deb/usr/bin/satchel", self.folder / "deb/usr/share"

        manual = self.call("man", "--warnings", "--local-file", share / "man/man1/satchel.1.gz")
        for command in re.findall(r"^  (\w+)  ", self.call(program, "--help"), re.M):
            self.assertIn(f"satchel {command}", manual)
        self.assertIn("--snapshot FILE", manual)

        for shell, path in (("bash", "bash-completion/completions/satchel"), ("zsh", "zsh/vendor-completions/_satchel")):
            self.assertEqual((share / path).read_text(), self.call(program, "completion", shell))

        notices = " ".join(path.name for path in (share / "doc/satchel/notices").iterdir())
        linked = re.findall(r"^SATCHEL_ARCHIVE_([\w-]+):", (BUILD / "CMakeCache.txt").read_text(), re.M)
        self.assertIn("csv", linked)
        for library in [*linked, "asio", "cli11", "fast-float", "fmt", "json", "stdc++", "xxhash"]:
            # libtermcap is another name for libtinfo.
            self.assertIn(library.replace("termcap", "tinfo"), notices)

    def test_the_links_of_the_installed_manual_lead_somewhere(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder)
        manual = self.folder / "share/doc/satchel"
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            installed = (manual / page.name).read_text()
            self.assertEqual(installed.count("\n"), page.read_text().count("\n"), page.name)
            for target in re.findall(r"\]\(([\w./-]+)[#)]", installed):
                self.assertTrue((manual / target).exists(), f"{page.name}: {target}")

    def test_the_deb_and_the_tarball_run_outside_the_checkout(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "made")
        self.call("dpkg-deb", "--extract", next(self.folder.glob("made/*.deb")), "deb")
        shutil.unpack_archive(next(self.folder.glob("made/*.tar.gz")), self.folder / "tarball")
        for kind in ("deb", "tarball"):
            program = next(self.folder.glob(f"{kind}/*/bin/satchel"))
            self.call(program, "init", f"{kind}-game")
            self.assertEqual(self.call(program, "test", f"{kind}-game"), "1 passed, 0 failed\n")
