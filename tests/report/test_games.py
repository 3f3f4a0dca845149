"""The page of `satchel report --results`, in Chromium."""

import json
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

from selenium.webdriver.common.by import By
from test_page import MARKUP, open_browser

TASK = {
    "items": {"key": {"tags": ["key"], "use": {"consume": True}}, "ring": {"displayName": MARKUP}},
    "entities": {
        "hero": {"character": {}, "inventory": {"contents": ["key"]}},
        "box": {"container": {}, "lock": {"accepts": "key"}},
        "chest": {"container": {}, "lock": {"accepts": "key"}, "inventory": {"contents": ["ring"]}},
    },
    "goal": "has ring",
    "task": {"id": MARKUP, "maxSteps": 3, "reveal": True},
}
AGENT = f"""
import json, sys
for line in sys.stdin:
    print([{MARKUP!r}, "use key on box", "look"][json.loads(line)["steps"]], flush=True)
"""


class Games(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)
        folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (folder / "tasks.jsonl").write_text(json.dumps(TASK))
        (folder / "agent.py").write_text(AGENT)
        for command in (
            ["eval", "tasks.jsonl", "--agent", f"{sys.executable} agent.py", "--out", "results.jsonl"],
            ["report", "tasks.jsonl", "--results", "results.jsonl", "-o", "games.html"],
        ):
            subprocess.run([os.environ["SATCHEL"], *command], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        cls.page = (folder / "games.html").as_uri()

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def texts(self, selector):
        return [node.get_attribute("textContent") for node in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def test_the_scores_lead_to_the_turn_that_lost(self):
        self.browser.get(self.page)
        self.assertEqual(self.texts("#lengths td")[:4], ["3", "1", "0", "0.0%"])
        self.browser.get(self.browser.find_element(By.CSS_SELECTOR, "#games a").get_attribute("href"))
        self.browser.refresh()
        self.assertEqual(self.texts(".lost .said"), ["use key on box"])
        self.assertIn("carrying key ×1", self.texts(".lost .seen")[0])
        self.assertEqual(self.texts("#plan li")[:2], ["use key on chest", "open chest"])

    def test_text_stays_text_and_fits_a_phone(self):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        for part in ("#", "#1"):
            self.browser.get(self.page + part)
            self.browser.refresh()
            self.assertIn(MARKUP, self.texts("main")[0])
            self.assertEqual(self.texts("main img"), [])
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)
        self.assertEqual(self.texts(".said")[0], MARKUP)
