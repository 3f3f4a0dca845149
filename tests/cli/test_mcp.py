"""satchel mcp, in raw JSON-RPC. mcp_clients/ plays through the official clients."""

from support import PLAN, CliTest, Conversation

STATELESS = "2026-07-28"


def meta(revision=STATELESS):
    prefix = "io.modelcontextprotocol/"
    return {"_meta": {prefix + "protocolVersion": revision, prefix + "clientCapabilities": {}}}


class EitherEra:
    common = {}

    def connect(self, *options):
        self.server = Conversation(self.start("mcp", "game.yaml", *options))

    def request(self, method, request_id=1, **params):
        params = {**self.common, **params}
        reply = self.server.ask({"jsonrpc": "2.0", "id": request_id, "method": method, "params": params})
        self.assertEqual((reply["jsonrpc"], reply["id"]), ("2.0", request_id))
        return reply

    def call(self, tool, is_error=False, **arguments):
        result = self.request("tools/call", name=tool, arguments=arguments)["result"]
        self.assertEqual(result.get("isError", False), is_error, result)
        return result["content"][0]["text"]

    def tools(self):
        return {tool["name"]: tool for tool in self.request("tools/list")["result"]["tools"]}

    def test_it_plays_to_the_goal_and_the_recording_replays(self):
        self.connect("--record", "played.yaml")
        start = self.call("observe")
        self.call("act", step=PLAN[0])
        self.assertIn(start, self.call("reset"))
        for step in PLAN:
            self.assertIn(step, self.call("actions"))
            shown = self.call("act", step=step)
        self.assertIn("(reached)", shown)
        self.assertEqual(self.server.finish(), 0)
        self.satchel("run", "played.yaml", "-e", "expect has gem")

    def test_a_recording_starts_with_a_step_that_removes_the_player(self):
        self.write("game.yaml", {"entities": {"hero": {}, "bob": {}}})
        self.connect("--author", "--as", "bob", "--record", "played.yaml")
        self.call("act", step="despawn bob")
        self.assertEqual(self.server.finish(), 0)
        self.assertIn("player: bob", self.read("played.yaml"))

    def test_a_recording_has_a_transaction_that_bad_words_undid(self):
        self.connect("--author", "--record", "played.yaml")
        for step in ("begin", "add gem", "dance", "commit"):
            self.request("tools/call", name="act", arguments={"step": step})
        self.server.finish()
        self.satchel("run", "played.yaml", "-e", "expect count gem == 0")

    def test_only_an_author_has_dump_and_author_verbs(self):
        self.connect()
        self.assertEqual(set(self.tools()), {"observe", "act", "actions", "recipes", "reset"})
        self.assertNotIn("spawn", self.tools()["act"]["description"])
        self.assertEqual(self.request("tools/call", name="dump")["error"]["code"], -32602)
        self.assertIn("not-allowed", self.call("act", True, step="add gem"))
        self.connect("--author")
        self.assertIn("spawn", self.tools()["act"]["description"])
        self.call("act", step="add crown")
        self.assertIn("crown", self.call("dump"))

    def test_bad_arguments_are_results(self):
        self.connect()
        for arguments in ({}, {"step": 3}, {"step": "go down"}, {"step": "dance"}, {"step": "look\nlook"}):
            self.call("act", True, **arguments)
        self.assertIn("crown", self.call("recipes", True, item="crwon").lower())

    def test_ids_notifications_and_protocol_errors(self):
        self.connect()
        for method in ("notifications/initialized", "notifications/unheard-of", "tools/list"):
            self.server.send({"jsonrpc": "2.0", "method": method})
        for request_id in (0, "", "a", 2**53 - 1):
            self.assertIn("result", self.request("tools/list", request_id))
        self.assertEqual(self.request("resources/list")["error"]["code"], -32601)
        for line, code in ((b"{", -32700), (b"\xff", -32700), (b"3", -32600), (b"[]", -32600), (b'{"id": 1}', -32600)):
            self.assertEqual(self.server.ask(line)["error"]["code"], code)
        self.assertIn("error", self.server.ask(b"[" * 3_000_000))
        self.assertEqual(self.server.finish(), 0)
        self.assertIsNone(self.server.lines.next())

    def test_a_request_that_cannot_be_read_is_answered_by_its_id(self):
        self.connect()
        for step in (rb'"\ud800"', rb'"\udc00 \ud83d\ude00"', b'"\xff"', b"1e999", b'1, "step": 2', b"[" * 999 + b"]" * 999):
            call = b'{"method": "tools/call", "params": {"name": "act", "arguments": {"id": 1, "step": %s}}' % step
            self.server.send(call + b"}")
            reply = self.server.ask(call + rb', "id": "\ud83d\ude00"}')
            self.assertEqual((reply["id"], reply["error"]["code"]), ("\U0001f600", -32602))
            self.assertEqual([reply["id"] for reply in self.server.ask(b'[%s, "id": 7}, %s}]' % (call, call))], [7])
        reply = self.server.ask({"id": 8, "method": "ping", "params": {"long": "x" * 9_000_000}})
        self.assertEqual((reply["id"], reply["error"]["message"]), (8, "a line passes the limit of 8 MiB"))

    def test_a_reply_without_a_known_id_has_none(self):
        self.connect()
        for line in (b"{", b'{"id": 1, "method": ', b"3", b'{"id": null, "method": "ping"}'):
            self.assertEqual(set(self.server.ask(line)), {"jsonrpc", "error"})


class SessionTest(EitherEra, CliTest):
    def connect(self, *options, revision="2025-11-25"):
        super().connect(*options)
        client = {"name": "test", "version": "1"}
        return self.request("initialize", protocolVersion=revision, capabilities={}, clientInfo=client)["result"]

    def test_initialize_echoes_a_known_revision_and_else_offers_the_latest(self):
        for revision in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"):
            self.assertEqual(self.connect(revision=revision)["protocolVersion"], revision)
        self.assertEqual(self.connect(revision="1999-01-01")["protocolVersion"], "2025-11-25")
        self.assertEqual(self.request("ping")["result"], {})

    def test_older_revisions_get_a_null_id(self):
        self.connect(revision="2025-06-18")
        self.assertIsNone(self.server.ask(b"{")["id"])


class StatelessTest(EitherEra, CliTest):
    common = meta()

    def test_discovery_and_caching(self):
        self.connect()
        self.assertIn(STATELESS, self.request("server/discover")["result"]["supportedVersions"])
        for method in ("server/discover", "tools/list"):
            result = self.request(method)["result"]
            self.assertEqual(result["resultType"], "complete")
            self.assertLessEqual({"ttlMs", "cacheScope"}, set(result))

    def test_an_unsupported_revision(self):
        self.connect()
        error = self.request("tools/list", **meta("2099-01-01"))["error"]
        self.assertEqual((error["code"], error["data"]["requested"]), (-32022, "2099-01-01"))
        self.assertIn(STATELESS, error["data"]["supported"])

    def test_meta_needs_both_its_fields(self):
        self.connect()
        for key in meta()["_meta"]:
            for method in ("server/discover", "tools/list"):
                rest = {name: value for name, value in meta()["_meta"].items() if name != key}
                error = self.request(method, _meta=rest)["error"]
                self.assertEqual(error["code"], -32602)
                self.assertIn(key, error["message"])

    def test_structured_content_has_what_the_text_has(self):
        self.connect()
        result = self.request("tools/call", name="reset")["result"]
        self.assertEqual(result["structuredContent"], {"world": "world-1", "text": result["content"][0]["text"]})

    def test_each_handle_is_a_world_of_its_own(self):
        self.connect()
        first, second = (self.request("tools/call", name="reset")["result"]["structuredContent"]["world"] for _ in "ab")
        self.call("act", step="open chest", world=first)
        self.assertIn("Gold key", self.call("observe", world=first))
        self.assertNotIn("Gold key", self.call("observe", world=second))
        self.assertIn("reset", self.call("observe", True, world="made-up"))

    def test_a_probe_leaves_an_earlier_recording_alone(self):
        self.write("played.yaml", "script: [look]\n")
        self.connect("--record", "played.yaml")
        self.request("server/discover")
        self.server.finish()
        self.assertEqual(self.read("played.yaml"), "script: [look]\n")
