"""Comparing loads on a machine whose speed changes from one second to the next."""

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass
from statistics import median
from typing import Generic, TypeVar

from .load import Sample

Key = TypeVar("Key")


@dataclass(frozen=True)
class Rounds(Generic[Key]):
    """The samples of several trials, one of each a round."""

    samples: Mapping[Key, list[Sample]]

    def medians(self) -> dict[Key, Sample]:
        return {
            key: Sample(*map(median, zip(*map(astuple, samples), strict=True)))
            for key, samples in self.samples.items()
        }

    def cpu_ratio(self, key: Key, baseline: Key) -> float:
        """The median of each round's own ratio, from which a slow spell cancels out."""
        pairs = zip(self.samples[key], self.samples[baseline], strict=True)
        return median(sample.cpu_per_move / base.cpu_per_move for sample, base in pairs)


def interleave(rounds: int, trials: Mapping[Key, Callable[[], Sample]]) -> Rounds[Key]:
    samples: dict[Key, list[Sample]] = {key: [] for key in trials}
    for _ in range(rounds):
        for key, trial in trials.items():
            samples[key].append(trial())
    return Rounds(samples)
