"""Runs the manual's agent against a stand-in for a chat-completions endpoint, on loopback."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from examples import ROOT, program, satchel
from pages import read_page


class ChatAgentTest(unittest.TestCase):
    def test_it_wins_when_the_model_knows_the_plans(self):
        tasks = satchel("tasks", "--count", "3")
        plans = [json.loads(line)["task"]["plan"] for line in tasks.splitlines()]
        answers = iter(step for plan in plans for step in plan)
        requests = []

        class Model(BaseHTTPRequestHandler):
            def do_POST(self):
                requests.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
                self.send_response(200)
                self.end_headers()
                content = f"Thought: this looks\npromising.\nAction: {next(answers)}."
                self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

            def log_message(self, *_):
                pass

        with HTTPServer(("127.0.0.1", 0), Model) as server, tempfile.TemporaryDirectory() as folder:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            agent = Path(folder, "chat.py")
            agent.write_text(next(block.text for block in read_page(ROOT / "docs/tasks.md").blocks if block.file == "chat.py"))
            settings = {"BASE_URL": f"http://127.0.0.1:{server.server_port}/v1", "MODEL": "stand-in", "no_proxy": "*"}
            done = subprocess.run([program(), "eval", "-", "--agent", f"{sys.executable} {agent}", "--format", "json"],
                                  input=tasks, env=os.environ | settings, capture_output=True, text=True, check=True)
            server.shutdown()

        summary = json.loads(done.stdout)
        self.assertEqual((summary["won"], summary["efficiency"]), (3, 1), done.stderr)
        self.assertEqual({(path, body["model"]) for path, body in requests}, {("/v1/chat/completions", "stand-in")})
        # Each task starts a new conversation.
        self.assertEqual([len(body["messages"]) for _, body in requests], [2 + 2 * n for plan in plans for n in range(len(plan))])
