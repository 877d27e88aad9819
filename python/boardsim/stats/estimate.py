"""A measured value with its interval."""


class Estimate(dict[str, float]):
    """A value and its 95% interval, as attributes or as the keys of a dict.

    A bound that the data cannot give is infinite, and `null` in JSON.
    """

    def __init__(self, value: float, low: float, high: float) -> None:
        super().__init__(value=value, low=low, high=high)

    @property
    def value(self) -> float:
        return self["value"]

    @property
    def low(self) -> float:
        return self["low"]

    @property
    def high(self) -> float:
        return self["high"]

    def __repr__(self) -> str:
        return f"Estimate(value={self.value:.6g}, low={self.low:.6g}, high={self.high:.6g})"

    def __reduce__(self) -> tuple[type, tuple[float, float, float]]:
        return Estimate, (self.value, self.low, self.high)
