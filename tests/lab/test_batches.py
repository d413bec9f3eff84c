import pytest

from tui_battle.lab.batches import gather
from tui_battle.lab.workers import spread


def multiples(factor, numbers):
    return [factor * number for number in numbers]


def test_work_comes_back_whole_and_in_order_from_several_processes():
    totals, finished = gather(multiples, [1, 10], 50, jobs=2, share=3, noun="Sums")
    assert (totals, finished) == ([list(range(50)), list(range(0, 500, 10))], True)


def test_an_interruption_keeps_what_was_finished():
    def impatient(factor, numbers):
        if factor == 10 and numbers.start >= 4:
            raise KeyboardInterrupt
        return multiples(factor, numbers)

    totals, finished = gather(impatient, [1, 10, 100], 8, jobs=1, share=2, noun="Sums")
    assert (totals, finished) == ([list(range(8)), [0, 10, 20, 30]], False)


def test_work_is_not_laid_out_before_it_is_needed():
    results = spread(multiples, [2], 10**15, jobs=2, largest=2)
    assert next(results) == (0, range(2), [0, 2])
    results.close()


def test_a_workers_error_is_raised_with_its_traceback():
    with pytest.raises(TypeError) as raised:
        list(spread(multiples, [2, None], 10, jobs=2, largest=2))
    assert "in multiples" in raised.value.__notes__[0]
