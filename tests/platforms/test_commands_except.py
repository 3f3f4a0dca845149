"""Runs the tests of tests/cli, except those whose ids match one of the arguments."""

import fnmatch
import sys
import unittest


def cases_in(suite):
    for part in suite:
        yield from cases_in(part) if isinstance(part, unittest.TestSuite) else [part]


cases = cases_in(unittest.defaultTestLoader.discover("tests/cli"))
kept = [case for case in cases if not any(fnmatch.fnmatch(case.id(), pattern) for pattern in sys.argv[1:])]
sys.exit(not unittest.TextTestRunner().run(unittest.TestSuite(kept)).wasSuccessful())
