"""The package as pip builds it from a git URL, installed and run outside the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import ROOT

PROGRAM = """
import gymnasium, pathlib, satchel
folder = pathlib.Path(satchel.__file__).parent
assert (folder / "py.typed").exists() and (folder / "_core.pyi").exists()
gymnasium.make("satchel:Satchel-v0", tasks=satchel.tasks(count=1)).reset()
print(folder.parent.name, satchel.evaluate(satchel.tasks(count=3), "oracle")["won"])
"""


class WheelTest(unittest.TestCase):
    def test_it_builds_installs_and_runs(self):
        installed = Path(os.environ["SATCHEL_BUILD"], "python-installed")
        shutil.rmtree(installed, ignore_errors=True)
        with tempfile.TemporaryDirectory() as folder:

            def call(*command, **settings):
                environment = os.environ | {"PYTHONPATH": "", **settings}
                done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
                self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
                return done.stdout

            shutil.copytree(ROOT / "lib", Path(folder, "origin/lib"))
            shutil.copy(ROOT / "CMakeLists.txt", Path(folder, "origin"))
            git = ("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
            for arguments in (["init"], ["add", "."], ["commit", "--message", "Copy the library"]):
                call(*git, *arguments)
            pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
            # Unoptimised, which takes a third of the time.
            call(*pip, "wheel", "--no-build-isolation", "--no-deps", "--config-settings=cmake.build-type=None",
                 f"git+file://{folder}/origin#subdirectory=lib/python")
            call(*pip, "install", "--no-index", "--target", installed, next(Path(folder).glob("satchel-*.whl")))
            self.assertEqual(call(sys.executable, "-c", PROGRAM, PYTHONPATH=str(installed)), "python-installed 3\n")
