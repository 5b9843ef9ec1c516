"""The one way in which a run fails."""


class BenchError(Exception):
    """A call failed, replies disagreed or something is missing. A slow figure is not an error."""
