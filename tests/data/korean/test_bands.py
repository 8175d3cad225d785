import random
from itertools import pairwise

from data.korean.bands import bands_of, fitting, in_words
from data.korean.quantities import quantities


def test_an_amount_falls_in_exactly_its_band_however_the_edges_are_written():
    chance = random.Random(15)
    for _ in range(200):
        edges = sorted(chance.sample(range(10, 30_000, 10), 3))
        above, below = chance.choice([("초과", "이하"), ("이상", "미만")])
        sums = [in_words(edge * 10_000) for edge in edges]
        middle = [
            chance.choice([f"{low} {above} {high} {below}", f"{low} {above} ~ {high} {below}"])
            for low, high in pairwise(sums)
        ]
        stepped = [f"{each} {below}" for each in sums[1:]]
        amount = chance.choice(edges) + chance.choice([-1, 0, 1])
        wanted = sum(amount > edge or (amount == edge and above == "이상") for edge in edges)
        for inner in (middle, stepped):
            bands = bands_of([f"{sums[0]} {below}", *inner, f"{sums[-1]} {above}"])
            assert fitting(bands, f"{amount:,}만원이면 누구 결재예요") == {wanted}
        assert quantities(sums[-1])[0].value == edges[-1] * 10_000
