"""The limits at which a search or a report stops. Past its limit, a search must not say that all is well."""

import json
import re
import sys

from limit_trials import LimitCase

HERO = {"character": {"bagSlots": 99}, "wallet": {"coins": 100_000}}
PASSED, FOUND, UNDECIDED = 0, 1, 3


def selling(*wares, **keys):
    return {"hero": HERO, "stall": {"shop": {"endless": wares, **keys}}}


class AuditTest(LimitCase):
    def assert_verdicts(self, kind, make, verdicts):
        """`make(size)` gives a scene, and `verdicts` has the exit status for each size."""
        for size, status in verdicts.items():
            with self.subTest(size):
                self.command(["audit", self.write("s.json", make(size)), "--only", kind], status)

    def test_outcomes_of_a_roll(self):
        def one_pick(count):
            items = {f"a{n}": {"tags": ["odd" if n % 2 else "even"]} for n in range(count)}
            entities = {"hero": HERO, "boss": {"health": 1, "drops": "all"}}
            return {"items": items, "lootTables": {"all": {"entries": list(items)}}, "entities": entities, "goal": "has tag=odd and has tag=even"}

        self.assert_verdicts("impossible-goal", one_pick, {64: FOUND, 65: UNDECIDED})

    def test_past_rolls(self):
        def chest(rolls):
            table = {"rolls": 1000, "entries": [{"item": "gem"}, {"nothing": True, "weight": 9999}]}
            contents = [{"table": "all", "count": rolls - 1}, {"table": "all"}]
            entities = {"hero": HERO, "chest": {"inventory": {"slots": 2, "contents": contents}}}
            return {"items": {"gem": {"maxStack": 9999}}, "lootTables": {"all": table}, "entities": entities, "goal": "has gem 999"}

        self.assert_verdicts("impossible-goal", chest, {1000: PASSED, 1001: UNDECIDED})

    def test_entities_that_a_respawning_monster_drops(self):
        def bags(count):
            entities = {"hero": HERO, "rat": {"health": 1, "drops": "rat"}}
            items = {"bag": {"entity": {"inventory": {"slots": 1}}}}
            return {"items": items, "lootTables": {"rat": {"entries": ["bag"]}}, "entities": entities, "audit": {"respawns": "rat"}, "goal": f"has bag {count}"}

        self.assert_verdicts("impossible-goal", bags, {64: PASSED, 65: UNDECIDED})

    def test_branches_of_a_hook(self):
        def toll(tests, pay):
            items = {f"a{n}": {"price": 4} for n in range(tests + 1)}
            steps = [f"if has a{n + 1} in $actor then remove a{n + 1} from $actor" for n in range(tests)]
            box = {"container": {}, "hooks": {"open": [*steps, "remove a0 from $actor", f"pay {pay} to $actor"]}}
            return {"items": items, "entities": selling(*items) | {"box": box}}

        # Six tests have 64 combinations.
        self.assert_verdicts("endless", lambda tests: toll(tests, 4), {6: PASSED, 7: PASSED})
        self.assert_verdicts("endless", lambda tests: toll(tests, 5), {6: FOUND, 7: FOUND})

    def test_remainders_of_a_recipe(self):
        def bakery(count):
            liquids = {f"a{n}": {"price": 10, "tags": ["wet"], "remainder": f"jar{n}"} for n in range(count)}
            jars = {f"jar{n}": {"price": 30 if n == count - 1 else 4} for n in range(count)}
            recipes = {"bake": {"inputs": [{"tag": "wet"}], "outputs": ["cake"]}}
            return {"items": liquids | jars | {"cake": {}}, "recipes": recipes, "entities": selling(*liquids)}

        self.assert_verdicts("endless", bakery, {64: FOUND, 65: UNDECIDED})

    def test_steps_of_a_loop(self):
        def wand(steps):
            use = {"consume": True, "effects": [{"type": "coins", "amount": 1}]}
            return {"items": {"wand": {"price": steps - 2, "maxCharges": steps - 1, "use": use}}, "entities": selling("wand", buys=[])}

        self.assert_verdicts("endless", wand, {2000: FOUND, 2001: UNDECIDED})

    def test_searches_after_an_accepted_loop(self):
        def chain(searches):
            # After the first search, there is one without the purchase and one without each use.
            steps = [*(f"add a{n}" for n in range(1, searches - 2)), "pay 9"]
            items = {f"a{n}": {"price": 2, "use": {"consume": True}, "hooks": {"use": [step]}} for n, step in enumerate(steps)}
            return {"items": items, "entities": selling("a0", buys=[]), "audit": {"ignore": ["endless a*"]}}

        self.assert_verdicts("endless", chain, {200: PASSED, 201: UNDECIDED})


class ReportTest(LimitCase):
    def test_lines_of_a_bill(self):
        def has_bill(lines):
            # The bill of the last item has a line for each recipe, and one for the ore.
            items = {f"a{n}": {"price": 1} for n in range(lines)}
            recipes = {f"r{n}": {"inputs": [f"a{n}"], "outputs": [f"a{n + 1}"]} for n in range(lines - 1)}
            self.command(["report", self.write("s.json", {"items": items, "recipes": recipes, "entities": selling("a0")}), "-o", "r.html"], 0)
            data = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', self.read("r.html"), re.DOTALL)[1])
            return bool(next(item for item in data["items"] if item["id"] == f"a{lines - 1}").get("bill"))

        self.assertEqual([has_bill(200), has_bill(201)], [True, False])


class ReplyTest(LimitCase):
    def test_lines_and_labels_of_a_reply(self):
        for filler in ("Hmm, let me see.", "Action: open chest"):
            with self.subTest(filler):
                requests = [{"step": f"{filler}\n" * (count - 1) + filler.replace("Hmm, let me see.", "open chest")} for count in (65, 64)]
                replies = self.satchel("serve", "game.yaml", "--player", stdin="".join(json.dumps(each) + "\n" for each in requests)).stdout
                self.assertEqual([json.loads(line)["ok"] for line in replies.splitlines()], [False, True])


class VerifyTest(LimitCase):
    def verify(self, on_add, *options, status):
        """`on_add` is a line of Python that runs before the game answers an `add`."""
        self.write("s.json", {"items": {"a": {}}, "entities": {"hero": {"inventory": {"slots": 60}}}})
        self.write("game.py", f"""
import json, os, sys
for line in sys.stdin:
    reply = {{"ok": False, "verbs": ["add"], "containers": {{"hero": (hero := [])}}}}
    if json.loads(line)["verb"] == "start":
        reply["ok"], steps = True, 0
    else:
        steps += 1
        {on_add}
    print(json.dumps(reply), flush=True)
""")
        return self.command(["verify", "s.json", *options, "--game", f"{sys.executable} -S game.py"], status)

    def test_changed_slots_of_a_finding(self):
        for count, rest in ((12, []), (13, ["and 1 more"])):
            shown = self.verify(f"hero += [dict(item='a', count=1)] * {count}", self.write("add.txt", "add a"), status=1).stdout
            self.assertEqual((shown.count("→ a ×1"), re.findall(r"and \d+ more", shown)), (12, rest))

    def test_the_log_of_a_crash(self):
        for lines, width in ((12, 300), (13, 301)):
            shown = self.verify(f"sys.exit(('x' * {width} + chr(10)) * {lines - 1} + 'x' * {width})", self.write("add.txt", "add a"), status=1).stdout
            self.assertEqual([len(line) for line in re.findall("x{9,}", shown)], [300] * 12)

    def test_crashes_in_one_run(self):
        for crashes, status in ((99, 0), (100, 2)):
            self.write("crashes", "")
            crash = f"os.path.getsize('crashes') < {crashes} and os._exit(open('crashes', 'ab', 0).write(b'x'))"
            added = "reply.update(ok=True, count=1); hero += [dict(item='a', count=1)] * steps"
            self.verify(f"{crash}; {added}", "--steps", 200, "--accept", "crashed *", status=status)
