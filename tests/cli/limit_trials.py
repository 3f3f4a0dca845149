"""Tries a limit from both sides, with memory and time capped."""

from support import MIB, CliTest, capped


class LimitCase(CliTest):
    memory = 1024 * MIB

    def attempt(self, name, content, status):
        """Runs a scene, or a script (.txt) on game.yaml."""
        files = ["game.yaml", name] if name.endswith(".txt") else [name]
        self.write(name, content)
        return self.satchel("run", *files, "--show", "steps", status=status, preexec_fn=capped(memory=self.memory))

    def assert_limit(self, limit, make, name="scene.json", named=None):
        """`make(size)` gives the file, which must pass at the limit and be refused one past it."""
        with self.subTest("at the limit"):
            self.attempt(name, make(limit), 0)
        with self.subTest("past the limit"):
            message = self.attempt(name, make(limit + 1), 2).stderr
            self.assertRegex(message.replace(",", ""), rf"\b{named or limit}\b")
            self.assertLess(len(message), 2000)

    def assert_command_limit(self, limit, make, named=None):
        """The same, where `make(size)` writes the files and gives the command's arguments."""
        with self.subTest("at the limit"):
            self.command(make(limit), 0)
        with self.subTest("past the limit"):
            self.assertRegex(self.command(make(limit + 1), 2).stderr, rf"\b{named or limit}\b")

    def command(self, arguments, status):
        return self.satchel(*arguments, status=status, preexec_fn=capped(memory=self.memory))
