"""What studies share: playing until decided, duels, metrics, targets and results."""
