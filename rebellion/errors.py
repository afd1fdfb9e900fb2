"""The two ways in which input can be wrong."""


class IllegalError(Exception):
    """The rules forbid it. `field` names the value at fault, where there is one."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class SecretReasonError(IllegalError):
    """Its message is for everyone, and `reason` is for the GM alone."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


class MalformedError(Exception):
    """The input cannot be parsed."""
