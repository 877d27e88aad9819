"""Stored files depend on these, so they may never change."""

import hashlib
import json


def checksum(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def fingerprint(data: object) -> str:
    """A shorter one, for a name."""
    return checksum(data)[:20]
