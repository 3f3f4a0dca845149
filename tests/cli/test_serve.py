"""satchel serve."""

import json
import random
import unittest

from support import IS_SANITIZED, MIB, PLAN, CliTest, Conversation, as_line, json_lines, peak_memory

HASH = {"step": "look", "observe": ["hash"]}
EPISODE = {"load": {"entities": {"hero": {"inventory": {"contents": ["crown"]}}}, "goal": "has coin"}}


class ServeTest(CliTest):
    def serve(self, *options, scene="game.yaml"):
        return Conversation(self.start("serve", scene, *options))

    def replies(self, requests, *options):
        lines = b"".join(map(as_line, requests))
        replies = json_lines(self.satchel("serve", "game.yaml", *options, stdin=lines).stdout)
        self.assertEqual(len(replies), len(requests))
        return replies

    def test_each_form_of_request_is_answered_at_once(self):
        server = self.serve(scene=self.write("s.yaml", "include: [game.yaml]\nscript: add coin 50"))
        for request in ("add coin", {"step": "add coin"}, {"verb": "add", "item": "coin"}):
            self.assertEqual(server.ask(request)["count"], 1)
        self.assertEqual(server.ask("count coin")["value"], 3)
        self.assertEqual([server.ask(line) for line in ("", "  # note")], [{"ok": True, "done": False}] * 2)
        for request_id in (0, "a", {"b": [1]}):
            self.assertEqual(server.ask({"step": "dance", "id": request_id})["id"], request_id)
        self.assertEqual(server.finish(), 0)

    def test_observe_agrees_with_the_other_commands(self):
        step = ["-e", "open chest"]
        reply = self.serve().ask({"step": step[1], "observe": ["tree", "text", "actions", "hash"]})
        self.assertEqual(reply["tree"], self.data("tree", "game.yaml", *step))
        self.assertEqual(reply["text"].strip(), self.satchel("tree", "game.yaml", *step).stdout.strip())
        self.assertEqual(reply["hash"], self.hash_of("game.yaml", *step))
        self.assertEqual(reply["actions"], self.data("run", "game.yaml", *step, "-e", "actions")["steps"][1]["value"])

    def test_done_follows_the_goal(self):
        replies = self.replies([*PLAN, "dance", "{", "drop gem"], "--player")
        self.assertEqual([reply["done"] for reply in replies], [False] * 4 + [True] * 3 + [False])
        self.assertNotIn("done", self.serve(scene=self.write("s.yaml", "entities: {a: }")).ask("look"))

    def test_load_starts_an_episode_that_reset_returns_to(self):
        server = self.serve()
        fresh = server.ask(HASH)["hash"]
        server.ask("add gem")
        (self.folder / "game.yaml").unlink()
        loaded = server.ask({**EPISODE, "observe": ["hash"]})["hash"]
        self.assertEqual([server.ask(step)["value"] for step in ("has crown", "has gem")], [True, False])
        self.assertTrue(server.ask("add coin")["done"])
        self.assertEqual(server.ask({"step": "reset", "observe": ["hash"]})["hash"], loaded)
        for bad in (3, {"itmes": {}}, {"player": "nobody"}, {"goal": "has"}, {"include": ["other.yaml"]}):
            self.assertIn("error", server.ask({"load": bad}))
            self.assertEqual(server.ask(HASH)["hash"], loaded)
        self.assertEqual(server.ask({"load": {}, "observe": ["hash"]})["hash"], fresh)

    def test_a_player_cannot_become_an_author(self):
        requests = ["add gem", "can add gem", "as chest look", "hash", "dump", "reset", HASH, EPISODE,
                    {"step": "add gem", "role": "author"}, {"verb": "look", "as": "chest"}]
        for request, reply in zip(requests, self.replies(requests, "--player")):
            self.assertEqual(reply.get("error"), "not-allowed", request)
            self.assertNotIn("hash", reply)
        replies = self.replies([{"step": "add gem", "role": "player"}, "add gem"])
        self.assertEqual([reply["ok"] for reply in replies], [False, True])

    def test_a_recording_replays_to_the_same_hash(self):
        self.satchel("run", "game.yaml", "-e", "add boots", "--save", "save.json")
        steps = ["add potion 3", "add potoin", "dance", "wait 0.5", "undo", "checkpoint a", "restore a", "reload",
                 'add coin data={"a": "\\n #é"}', "begin", "commit", "rollback", "count coin", "wear boots", EPISODE,
                 {"verb": "drop", "stack": "potion", "count": 1}, {"verb": "say", "text": 'a "b"\n# c'},
                 *({"step": step, "role": "player"} for step in [*PLAN, "add gem", "take prize", "use potion"])]
        for seed in range(12):
            name = ("played.yaml", "played.json")[seed % 2]
            options = ([], ["--load", "save.json"], ["--as", "chest"])[seed % 3]
            with self.subTest(seed=seed):
                requests = [*random.Random(seed).choices(steps, k=60), "rollback", HASH]
                played = self.replies(requests, "--record", name, *options)[-1]["hash"]
                self.assertEqual(self.hash_of(name), played)

    def test_a_recording_replays_what_it_must_leave_out_or_respell(self):
        self.write("game.yaml", {"items": {"pie": {}}, "entities": {
            "bob": {"name": "Sir Bob", "character": {}},
            "desk": {"name": "Drawer 1", "supporter": {}, "inventory": {"contents": ["pie"]}}}})
        as_player = [{"step": step, "role": "player"} for step in ("can take zzz", 'take "Drawer 1":0')]
        requests = ["begin", "add pie", "dance", "commit", *as_player, HASH]
        played = self.replies(requests, "--record", "played.yaml", "--as", "Sir Bob")[-1]["hash"]
        self.assertEqual(self.hash_of("played.yaml"), played)

    def test_an_episode_is_held_to_the_warnings_option(self):
        self.assertFalse(self.replies([{"load": {"items": {"x": {"sound": 1}}}}], "--warnings", "error")[0]["ok"])

    def test_any_line_gets_one_bounded_reply(self):
        chance = random.Random(1)
        lines = [b"\xff\xfe", b"\x00", b"{", b"[]", b"null", b'{"step": 3}', b'{"verb": []}', b'{"a": 1, "a": 2}',
                 b'{"step": "\\ud800"}', b'{"step": "look\\nlook"}', b'{"id": 1e999}', b'{"observe": [{}]}',
                 b'{"a":' * 50_000, b"can " * 50_000, b"expect " + b"not " * 50_000 + b"ok", b"x" * (5 * MIB),
                 b"add " + b"y" * 500_000, b'{"' + b"k" * 500_000 + b'": 1}', b"take " + b"a " * 200_000,
                 b"wait nan", b"wait 1e308", b"add coin 99999999999999999999", b"walk 1e999 0 0"]
        for _ in range(1500):
            line = bytearray(as_line(chance.choice([*PLAN, EPISODE, HASH, 'add gem 2 to chest data={"a": [1]}'])))
            for _ in range(chance.randint(1, 3)):
                line[chance.randrange(len(line))] = chance.randrange(256)
            lines.append(bytes(line).replace(b"\n", b""))
        for line, reply in zip(lines, self.replies(lines)):
            self.assertIsInstance(reply["ok"], bool)
            self.assertLess(len(json.dumps(reply)), 10_000, line[:50])

    @unittest.skipIf(IS_SANITIZED, "a sanitizer holds freed memory back")
    def test_memory_is_flat_over_many_episodes(self):
        server = self.serve()
        serial = iter(range(10**9))

        def play(rounds):
            for _ in range(rounds):
                lines = [as_line(EPISODE)]
                for _ in range(100):
                    lines.append(b'add gem data={"n": %d}\nspawn imp-%d\nreset\n' % (next(serial), next(serial)))
                server.process.stdin.write(b"".join(lines))
                server.process.stdin.flush()
                self.assertTrue(all(server.lines.next().startswith('{"ok":true') for _ in range(301)))
            return peak_memory(server.process)

        warm = play(20)
        self.assertLess(play(300) - warm, MIB)


class UnreadableRequestTest(CliTest):
    def test_the_reply_has_its_id(self):
        server = Conversation(self.start("serve", "game.yaml"))
        for item in (rb'"\ud800"', b'"\xff"', b"1e999", b'1, "item": 2', b"[" * 999 + b"]" * 999):
            reply = server.ask(b'{"verb": "add", "item": %s, "id": 7}' % item)
            self.assertEqual((reply["ok"], reply["id"]), (False, 7))
