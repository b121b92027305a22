import numpy as np
import pytest

from earmark_ingest.pdf.ocr.engine import Reading
from earmark_ingest.pdf.ocr.mending import with_numerals, with_spaces


@pytest.mark.parametrize("seen", ["we use an Rpackage in it", "we use an R package in it"])
def test_each_wide_blank_gets_one_space(seen):
    printed = "we use an R package in it"
    line = np.full((48, 20 * len(printed)), 255, np.uint8)
    lefts = [20 * index for index, character in enumerate(printed) if character != " "]
    for left in lefts:
        line[15:35, left + 2 : left + 18] = 0
    places = [lefts[len(seen[: end + 1].replace(" ", "")) - 1] + 10 for end in range(len(seen))]
    assert with_spaces(Reading(seen, 1, places), line).text == printed


def test_roman_numerals_are_mended_where_one_is_due():
    seen = "TABLEI and Section Ill cover type Il cells in Critically Ill Patients."
    assert with_numerals(seen) == (
        "TABLE I and Section III cover type II cells in Critically Ill Patients."
    )
