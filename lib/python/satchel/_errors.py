"""The package's exception. The compiled module raises it too."""


class Error(Exception):
    """An error in a step, a scene or an argument. A refusal by the game's rules is a result instead.

    `code` is one of the manual's error codes, or `bad-file` for a scene or a task that does not load.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"
