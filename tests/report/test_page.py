"""The page of `satchel report`, in Chromium."""

import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

KEEP = pathlib.Path(__file__).resolve().parents[2] / "fixtures/faulty-keep.yaml"
MARKUP = '</script><img src=x onerror="document.title=1"> & <b>co</b>'


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", "window-size=1400,900", *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def show(self, part, **scene):
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "game.json").write_text(json.dumps({"include": [str(KEEP)], **scene}))
        subprocess.run([os.environ["SATCHEL"], "report", folder / "game.json", "-o", folder / "r.html"], check=True)
        self.browser.get(f"{(folder / 'r.html').as_uri()}#{part}")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return self.browser.execute_script(script, selector)

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def wait_for_item(self, name):
        WebDriverWait(self.browser, 5).until(lambda _: self.texts("#item:not([hidden]) h2") == [name] * bool(name))

    def test_findings_say_why_and_lead_to_their_items(self):
        self.show("")
        self.assertIn("use Iron key on Toolbox", self.find("#findings-view").text)
        self.browser.find_element(By.LINK_TEXT, "Full plate").click()
        self.wait_for_item("Full plate")
        self.assertIn("requires might 9", self.find(".problem").text)
        self.assertEqual(self.texts("#item td"), ["Dropped by Rat in Yard", "1%"])

    def test_search_and_sort(self):
        self.show("items")
        self.find("#search").send_keys("IRON")
        self.assertEqual(self.texts("#table tbody a"), ["Iron bar", "Iron key", "Iron ore"])
        for order in (["Iron ore", "Iron bar", "Iron key"], ["Iron bar", "Iron ore", "Iron key"]):
            self.browser.find_element(By.XPATH, "//button[.='Price']").click()
            self.assertEqual(self.texts("#table tbody a"), order)

    def test_the_crafting_tree_leads_to_ingredients(self):
        self.show("item/dagger")
        self.assertEqual(self.texts("#item svg title"), ["1 × Dagger", "2 × Iron bar", "4 × Iron ore"])
        self.find("#item svg a[href='#item/ore']").click()
        self.wait_for_item("Iron ore")
        self.browser.back()
        self.wait_for_item("Dagger")

    def test_the_keyboard_alone(self):
        self.show("findings")
        self.press("/", "sunblade")
        self.press(*[Keys.TAB] * (len(self.texts("#table th")) + 1), Keys.ENTER)
        self.wait_for_item("Sunblade")
        self.press(Keys.TAB, Keys.TAB, Keys.ENTER)
        WebDriverWait(self.browser, 5).until(lambda _: self.texts("#item h2") != ["Sunblade"])
        self.press(Keys.ESCAPE)
        self.wait_for_item("")

    def test_markup_stays_text(self):
        worn = {"slot": "head", "modifiers": {"<i>": {"flat": 1}}}
        odd = {"displayName": MARKUP, "description": MARKUP, "price": 1, "equip": worn, "tags": ["<u>"]}
        recipes = {"<odd>": {"inputs": ["ore"], "outputs": ["a/b #%<x>"], "mustLearn": True}}
        self.show("findings", items={"a/b #%<x>": odd}, recipes=recipes)
        self.browser.find_element(By.LINK_TEXT, MARKUP).click()
        self.wait_for_item(MARKUP)
        self.find("nav a[href='#plot']").click()
        self.assertEqual(self.texts("img, i, u, odd, x"), [])
        self.assertEqual(self.browser.title, "game.json · Satchel report")

    def test_an_outlier_stands_out_among_five_thousand_items(self):
        def sword(price, damage):
            return {"price": price, "equip": {"slot": "mainhand", "modifiers": {"edge": {"flat": damage}}}}

        items = {f"sword{n}": sword(100 + n % 900, 10 + n % 900 // 10 + n % 3) for n in range(5000)}
        self.show("plot", items={**items, "bargain": sword(120, 90)}, audit={"ignore": ["*"]})
        Select(self.find("#stat")).select_by_value("edge")
        self.assertEqual(self.texts("#outliers a"), ["bargain"])
        self.find("nav a[href='#items']").click()
        WebDriverWait(self.browser, 5).until(lambda _: len(self.texts("#table tbody tr")) == 200)
        self.find("#more").click()
        self.assertEqual(len(self.texts("#table tbody tr")), 400)

    def test_light_and_dark(self):
        self.show("items")
        backgrounds = set()
        for scheme in ("dark", "light"):
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            backgrounds.add(self.find("body").value_of_css_property("background-color"))
        self.assertEqual(len(backgrounds), 2)
