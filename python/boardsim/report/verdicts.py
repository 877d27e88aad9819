"""How verdicts are shown."""

_TONES = {
    "good": (
        "fair",
        "met",
        "pays",
        "neutral",
        "catch_up",
        "clear",
        "needed",
        "not_dominant",
        "fine",
    ),
    "bad": (
        "unfair",
        "not_met",
        "backfires",
        "snowball",
        "flagged",
        "needless",
        "dominant",
        "too_strong",
        "too_weak",
    ),
    "unsure": ("undecided", "disputed", "misjudged", "flat", "not_tested"),
}
_LABELS = {"catch_up": "catch-up", "flagged": "worth a look", "pays": "it pays"}


def tone_of(verdict: str) -> str:
    return next((tone for tone, verdicts in _TONES.items() if verdict in verdicts), "plain")


def verdict_label(verdict: str) -> str:
    return _LABELS.get(verdict, verdict.replace("_", " "))
