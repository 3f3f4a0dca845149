"""The limits at which a search or a report stops. Past its limit, a search must not say that all is well."""

import json
import re
import sys
from itertools import permutations

from limit_trials import LimitCase

HERO = {"character": {"bagSlots": 99}, "wallet": {"coins": 100_000}}
PASSED, FOUND, UNDECIDED = 0, 1, 3
# A slow build must reach the limit on states before the limit on time.
NO_HURRY = ("--timeout", 600)

# The first search for dead ends can prove nothing in a scene with this entity, so the second search runs too.
SHRINE = {"supporter": {}, "hooks": {"take": ["heal 1 to $actor"]}}


def selling(*wares, **keys):
    return {"hero": HERO, "stall": {"shop": {"endless": wares, **keys}}}


def losing_coins(coins, thief):
    """The thief takes one coin at a time. The goal is never lost, but the audit must try every purse to know that."""
    entities = selling("prize") | {"hero": {"character": {}, "wallet": {"coins": coins}}, "thief": thief, "shrine": SHRINE}
    return {"items": {"prize": {"price": 1, "quest": True}}, "entities": entities, "goal": "has prize or coins < 1"}


class AuditTest(LimitCase):
    def assert_verdicts(self, kind, make, verdicts, *options):
        """`make(size)` gives a scene, and `verdicts` has the exit status for each size."""
        for size, status in verdicts.items():
            with self.subTest(size):
                self.command(["audit", self.write("s.json", make(size)), "--only", kind, *options], status)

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

    def test_combinations_of_trades_and_recipes(self):
        def barter(count, best_yield):
            items = {f"a{n}": {"price": 10} for n in range(count)}
            recipes = {f"{old}-{new}": {"inputs": [{"item": old, "count": 2}], "outputs": [new]} for old, new in permutations(items, 2)}
            recipes["a5-a6"]["outputs"] = [{"item": "a6", "count": best_yield}]
            return {"items": items, "recipes": recipes, "entities": selling(*items)}

        # The combinations grow with the cube of the number of items.
        self.assert_verdicts("endless", lambda count: barter(count, 1), {76: PASSED, 77: UNDECIDED})
        self.assert_verdicts("endless", lambda count: barter(count, 5), {76: FOUND, 77: FOUND})

    def test_false_dead_ends(self):
        def acid(count, more_recipes):
            # Each recipe ruins a gem, but only after a step that fetches the acid.
            gems = [f"gem{n}" for n in range(count)]
            items = {gem: {} for gem in gems} | {"acid": {}, "slag": {}, "key": {"quest": True}}
            recipes = {f"ruin-{gem}": {"inputs": [gem, "acid"], "outputs": ["slag"]} for gem in gems} | more_recipes
            entities = {"hero": HERO | {"inventory": {"contents": gems}}, "flask": {"loot": "acid"}, "hook": {"loot": "key"}}
            return {"items": items, "recipes": recipes, "entities": entities, "goal": " and ".join(f"has {item}" for item in [*gems, "key"])}

        smash = {"smash": {"inputs": ["gem0"], "outputs": ["slag"]}}
        self.assert_verdicts("dead-end", lambda count: acid(count, {}), {32: PASSED, 33: PASSED}, "--depth", 1)
        self.assert_verdicts("dead-end", lambda count: acid(count, smash), {32: FOUND, 33: FOUND}, "--depth", 1)

    def test_events_in_one_wait(self):
        def ticking(ticks):
            # The last tick finds the purse empty, and shows that a longer wait changes nothing.
            return losing_coins(ticks - 1, {"hooks": {"tick": ["pay -1 to hero"]}})

        self.assert_verdicts("dead-end", ticking, {256: PASSED, 257: UNDECIDED}, "--depth", 1)

    def test_states_in_the_first_search_for_dead_ends(self):
        def darts(count):
            dart = {"maxStack": count, "use": {"consume": True, "effects": [{"type": "heal", "amount": 0}]}}
            hero = {"character": {"bagSlots": 2}, "inventory": {"contents": [{"item": "dart", "count": count}]}}
            recipes = {"prize": {"inputs": ["dart"], "outputs": ["prize"]}}
            return {"items": {"dart": dart, "prize": {}}, "recipes": recipes, "entities": {"hero": hero}, "goal": "has prize"}

        # Each count of darts is one state, and its two moves count as 1/32 of another.
        self.assert_verdicts("dead-end", darts, {48_484: FOUND, 48_485: UNDECIDED}, *NO_HURRY)

    def test_states_in_the_second_search_for_dead_ends(self):
        toll = {"container": {}, "hooks": {"open": ["pay -1 to $actor"]}}
        # Each coin adds about 46 states.
        self.assert_verdicts("dead-end", lambda coins: losing_coins(coins, toll), {2177: PASSED, 2178: UNDECIDED}, *NO_HURRY)


class BestTest(LimitCase):
    def test_choices_of_gear(self):
        def best(count):
            # The hero can carry only ten of the items, so the search tries nearly every set of them.
            items = {f"a{n}": {"weight": 1, "equip": {"slot": f"slot{n}", "modifiers": {"edge": {"flat": 100 + n}}}} for n in range(count)}
            hero = {"character": {}, "maxWeight": 10, "equipment": {"slots": [f"slot{n}" for n in range(count)]}}
            scene = self.write("s.json", {"items": items, "entities": {"hero": hero}, "script": "best edge"})
            return json.loads(self.command(["run", scene, "--format", "json"], 0).stdout)["steps"][0]["value"]

        proved, unproved = best(26), best(27)
        self.assertEqual((proved["value"], "provedBest" in proved), (sum(range(116, 126)), False))
        self.assertEqual((len(unproved["worn"]), unproved["provedBest"]), (10, False))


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


ADDING_ONE = "reply.update(ok=True, count=1); hero += [dict(item='a', count=1)] * steps"


class VerifyTest(LimitCase):
    def verify(self, on_add, *options, status, on_start="pass"):
        """`on_add` and `on_start` are lines of Python that run before the game answers those requests."""
        self.write("s.json", {"items": {"a": {}}, "entities": {"hero": {"inventory": {"slots": 60}}}})
        self.write("game.py", f"""
import json, os, sys
starts = 0
for line in sys.stdin:
    reply = {{"ok": False, "verbs": ["add"], "containers": {{"hero": (hero := [])}}}}
    if json.loads(line)["verb"] == "start":
        reply["ok"], steps, starts = True, 0, starts + 1
        {on_start}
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
            self.verify(f"{crash}; {ADDING_ONE}", "--steps", 200, "--accept", "crashed *", status=status)

    def test_episodes_without_a_step(self):
        for empty, status in ((99, 0), (100, 2)):
            # The first `start` only asks for the verbs. Nothing can be moved where nothing can be added.
            pause = f"reply['verbs'] = ['move' if 2 < starts <= 2 + {empty} else 'add']"
            done = self.verify(ADDING_ONE, "--steps", 200, status=status, on_start=pause)
        self.assertIn("no step was possible in 100 episodes in a row", done.stderr)

    def test_steps_played_to_shrink_a_script(self):
        def effort_and_script(length):
            """The game gives a copy too many at one step of each episode. It writes a byte for each unit of effort."""
            self.write("effort", "")
            spend = "open('effort', 'ab', 0).write(b'x' * {})".format
            on_add = f"{spend(1)}; {ADDING_ONE}; hero[0]['count'] += steps == {length}"
            done = self.verify(on_add, "--steps", 1000, "--format", "json", status=1, on_start=spend(10))
            return len(self.read("effort")), json.loads(done.stdout)["findings"][0]["script"]

        effort, script = effort_and_script(20)
        self.assertLess(effort, 50_000)
        self.assertEqual(script, ["add a 1 to hero"] * 20)

        # The effort includes the run's own 1,000 steps, and the replays that confirm the script.
        effort, script = effort_and_script(40)
        self.assertIn(effort, range(51_000, 52_000))
        self.assertEqual(len(script), 40)
        self.assertNotEqual(script, ["add a 1 to hero"] * 40)
