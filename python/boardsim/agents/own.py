"""What users' own agents have in common, whether in Python or compiled."""

from dataclasses import dataclass
from typing import Any

from boardsim.errors import InputError


@dataclass(frozen=True, kw_only=True)
class OwnAgent:
    label: str
    name: str = ""
    version: str = ""
    source: str = ""
    """Such as `/bots/my_bot.py@choose`, if it was loaded by name."""
    checksum: str = ""
    """Of that source, if it is Python."""

    def identity(self) -> dict[str, str]:
        """Nothing else can tell that the agent of a stored run has not changed."""
        if not self.name or self.name.endswith("<lambda>") or not self.version:
            raise InputError(
                f"to be stored, the agent {self.label} needs a name and a version: give the "
                "function the attributes name and version, or its module a __version__"
            )
        return {"name": self.name, "version": self.version}

    def __reduce_ex__(self, protocol: Any) -> Any:
        if not self.source:
            return super().__reduce_ex__(protocol)
        from boardsim.agents.python import load_again

        return load_again, (self.source, self.label, self.version, self.checksum)
