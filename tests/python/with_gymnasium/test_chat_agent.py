"""Runs the manual's agent, with the real `openai` client, against a mock endpoint on loopback."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import satchel
from support import ROOT

STYLES = ["Try this.\nAction: {}\nThat should help.", "<think>\nAction: give-up? No.\n</think>\n\n{}", "So \\boxed{{{}}}"]


class Model(BaseHTTPRequestHandler):
    """Sends the server's next reply: a status for an error, or else the content."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        reply = self.server.replies.pop(0)
        is_error = isinstance(reply, int)
        self.send_response(reply if is_error else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        choices = [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}]
        self.wfile.write(json.dumps({"error": {"message": "later"}} if is_error else {"choices": choices}).encode())

    def log_message(self, *_):
        pass


class ChatAgentTest(unittest.TestCase):
    tasks = satchel.tasks(count=3, length=(3, 4))
    plans = tuple(task["task"]["plan"] for task in tasks)

    def evaluate(self, faults):
        """The model makes these faults before the second step of each task, and is otherwise perfect."""
        source = re.search(r"file: chat.py -->\n```python\n(.*?)```", (ROOT / "docs/tasks.md").read_text("utf-8"), re.DOTALL)[1]
        with HTTPServer(("127.0.0.1", 0), Model) as server, tempfile.TemporaryDirectory() as folder:
            server.requests, server.replies = [], []
            for style, plan in zip(STYLES, self.plans):
                first, *rest = map(style.format, plan)
                server.replies += [first, *faults, *rest]
            threading.Thread(target=server.serve_forever, daemon=True).start()
            Path(folder, "chat.py").write_text(source)
            settings = {"BASE_URL": f"http://127.0.0.1:{server.server_port}/v1", "API_KEY": "mock", "no_proxy": "*"}
            command = [os.environ["SATCHEL"], "eval", "-", "--agent", f"MODEL=mock {sys.executable} chat.py", "--format", "json"]
            done = subprocess.run(command, input="\n".join(map(json.dumps, self.tasks)), cwd=folder,
                                  env=os.environ | settings, capture_output=True, text=True, check=True)
            server.shutdown()
        self.assertEqual((done.stderr, server.replies), ("", []))
        return json.loads(done.stdout), server.requests

    def test_errors_and_null_content_cost_a_perfect_model_nothing(self):
        summary, requests = self.evaluate([429, 429, 429, 500, None])
        self.assertEqual((summary["won"], summary["efficiency"], summary["invalid"]), (3, 1, 0))
        self.assertEqual({(path, key, body["model"]) for path, key, body in requests}, {("/v1/chat/completions", "Bearer mock", "mock")})
        # Each task starts a new conversation, and a retry adds nothing to it.
        turns = [turn for plan in self.plans for turn in [0, *[1] * 5, *range(1, len(plan))]]
        self.assertEqual([len(body["messages"]) for *_, body in requests], [2 + 2 * turn for turn in turns])

    def test_a_model_that_stays_silent_loses_one_step(self):
        summary, _ = self.evaluate([None] * 3)
        self.assertEqual((summary["won"], summary["reasons"]), (3, {"syntax": 3}))
