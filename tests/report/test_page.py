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


def gear(edge, slot="mainhand"):
    return {"price": 10, "equip": {"slot": slot, "modifiers": {"edge": {"flat": edge}}}}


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

    def show(self, part, *options, width=1400, **scene):
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "game.json").write_text(json.dumps({"include": [str(KEEP)], **scene}))
        subprocess.run([os.environ["SATCHEL"], "report", folder / "game.json", "-o", folder / "r.html", *options], check=True)
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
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
        WebDriverWait(self.browser, 5).until(lambda _: self.texts("#panel:not([hidden]) h2") == [name] * bool(name))

    def test_findings_say_why_and_lead_to_their_items(self):
        self.show("")
        self.assertIn("use Iron key on Toolbox", self.find("#view").text)
        self.browser.find_element(By.LINK_TEXT, "Full plate").click()
        self.wait_for_item("Full plate")
        self.assertIn("requires might 9", self.find(".problem").text)
        self.assertEqual(self.texts("#panel td"), ["Dropped by Rat in Yard", "1% (69 kills)"])

    def test_search_and_sort(self):
        self.show("items")
        self.find("#search").send_keys("IRON")
        self.assertEqual(self.texts("#table td:first-child a"), ["Iron bar", "Iron key", "Iron ore"])
        for order in (["Iron ore", "Iron bar", "Iron key"], ["Iron bar", "Iron ore", "Iron key"]):
            self.browser.find_element(By.XPATH, "//button[.='Price']").click()
            self.assertEqual(self.texts("#table td:first-child a"), order)

    def test_the_crafting_tree_leads_to_ingredients(self):
        self.show("item/dagger")
        self.assertEqual(self.texts("#panel svg title"), ["1 × Dagger", "2 × Iron bar", "4 × Iron ore"])
        self.find("#panel svg a[href='#item/ore']").click()
        self.wait_for_item("Iron ore")
        self.browser.back()
        self.wait_for_item("Dagger")

    def test_the_keyboard_alone(self):
        self.show("findings")
        self.press("/", "sunblade")
        for _ in range(30):
            if self.browser.switch_to.active_element.text != "Sunblade":
                self.press(Keys.TAB)
        self.press(Keys.ENTER)
        self.wait_for_item("Sunblade")
        self.press(Keys.TAB, Keys.TAB, Keys.ENTER)
        WebDriverWait(self.browser, 5).until(lambda _: self.texts("#panel h2") != ["Sunblade"])
        self.press(Keys.ESCAPE)
        self.wait_for_item("")

    def test_a_partial_audit_says_what_it_skipped(self):
        self.show("findings", "--only", "impossible-goal", "--depth", "1")
        self.assertRegex(self.find("#narrowing").text, "only for these findings: impossible-goal.*within 1 step")
        self.assertIn("partial audit", self.find("#summary").text)
        self.assertNotIn("nothing wrong", self.find("body").text)

    def test_markup_stays_text(self):
        worn = {"slot": "head", "modifiers": {"<i>": {"flat": 1}}}
        odd = {"displayName": MARKUP, "description": MARKUP, "price": 1, "equip": worn, "tags": ["<u>"]}
        recipes = {"<odd>": {"inputs": ["ore"], "outputs": ["a/b #%<x>"], "mustLearn": True}}
        self.show("findings", items={"a/b #%<x>": odd}, recipes=recipes)
        self.browser.find_element(By.LINK_TEXT, MARKUP).click()
        self.wait_for_item(MARKUP)
        self.press(Keys.ESCAPE)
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

    def test_a_stat_sorts_by_its_number_within_a_slot(self):
        self.show("items", items={"a": gear(9), "b": gear(100), "c": gear(20), "hat": gear(500, "head")})
        Select(self.find("#stat")).select_by_value("edge")
        Select(self.find("#slot")).select_by_value("mainhand")
        self.assertEqual(self.texts("#table td:first-child a"), ["b", "c", "a"])

    def test_a_search_prefers_whole_words_and_ignores_accents(self):
        self.show("items?q=epee", items={"a": {"name": "Epeeist's glove"}, "z": {"name": "Worn épée"}})
        self.assertEqual(self.texts("#table td:first-child a"), ["Worn épée", "Epeeist's glove"])

    def test_back_and_a_reload_keep_the_view(self):
        self.show("items", items={f"blade {n}": gear(n + 1) for n in range(150)})
        self.find("#search").send_keys("blade")
        Select(self.find("#stat")).select_by_value("edge")
        self.browser.find_element(By.LINK_TEXT, "blade 20").click()
        self.wait_for_item("blade 20")
        scroll = self.browser.execute_script("return scrollY")
        self.assertGreater(scroll, 1000)
        self.browser.execute_script("document.querySelector(`nav a[href='#findings']`).click()")
        for _ in range(2):
            self.browser.back()
        self.wait_for_item("")
        for _ in range(2):
            WebDriverWait(self.browser, 5).until(lambda _: self.browser.switch_to.active_element.text == "blade 20")
            self.assertEqual(self.browser.execute_script("return scrollY"), scroll)
            self.assertEqual([self.find(name).get_attribute("value") for name in ("#search", "#stat")], ["blade", "edge"])
            self.assertEqual(self.texts("#table td:first-child a")[0], "blade 149")
            self.browser.refresh()

    def test_a_panel_closes_to_its_own_view_and_a_lost_link_says_so(self):
        self.show("item/gone?in=recipes")
        self.assertIn("has no item with the id “gone”", self.find("#panel").text)
        self.find("#close").click()
        self.assertEqual(self.texts("nav [aria-current]"), ["Recipes"])

    def test_a_message_leads_to_its_cause_and_a_loop_adds_up(self):
        self.show("findings")
        self.assertEqual([int(cell) for cell in self.texts(".steps tfoot .number")], [sum(map(int, filter(None, self.texts(".steps tbody .number"))))])
        kinds = self.browser.execute_script("return [...document.querySelectorAll('.finding > :nth-child(2) a')].map((a) => a.hash.split('/')[0])")
        self.assertEqual(set(kinds), {"#item", "#recipe", "#entity"})

    def test_an_item_tells_all(self):
        axe = {**gear(3), "quest": True}
        axe["equip"]["blocks"] = "offhand"
        self.show("item/axe", items={"axe": axe}, sets={"kit": {"items": ["axe", "dagger"], "bonuses": {"2": {"modifiers": {"edge": {"flat": 1}}}}}})
        for fact in ("blocks offhand", "quest item", "game.json:1", "2 pieces: edge +1"):
            self.assertIn(fact, self.find("#panel").text)
        self.show("item/dagger")
        self.assertIn("Buy Iron ore", self.find("#bill").text)

    def test_what_a_patch_changed(self):
        self.show("", "--since", KEEP, items={"ore": {"price": 40}})
        self.assertIn("now loses money", self.find("#view").text)

    def test_a_plot_of_few_or_equal_items(self):
        self.show("plot?stat=edge", items={"a": gear(1), "b": gear(1), "c": gear(7), "hat": gear(2, "head")})
        self.assertIn("3 items. That is too few", self.find("#chart").text)
        self.find("#chart .count").click()
        self.assertEqual(self.texts("#spot a"), ["a", "b"])
        self.find("#chart .label[href='#item/c'] text").click()
        self.wait_for_item("c")

    def test_a_phone(self):
        self.show("findings", width=390, items={f"a_long_name_of_a_blade_{n}": gear(n + 1) for n in range(9)})
        self.assertGreater(self.find(".finding > :nth-child(2)").size["width"], 300)
        for view in ("findings", "items", "recipes", "loot", "plot"):
            self.find(f"nav a[href='#{view}']").click()
            overflow = "return [document.documentElement, ...document.querySelectorAll('.card')].map((box) => box.scrollWidth - box.clientWidth)"
            self.assertEqual(set(self.browser.execute_script(overflow)), {0}, view)
        self.assertGreater(self.find("#chart text").size["height"], 11)

    def test_light_and_dark(self):
        self.show("items")
        backgrounds = set()
        for scheme in ("dark", "light"):
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            backgrounds.add(self.find("body").value_of_css_property("background-color"))
        self.assertEqual(len(backgrounds), 2)
