"""Numbers as people say them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from num2words import num2words

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
ROMAN = {numeral: value for value, numeral in enumerate(_ROMAN.split(), start=1)}
HOMOPHONES = {"won": "one", "to": "two", "too": "two", "for": "four", "ate": "eight"}
_LONGEST_SPELT = 9  # digits; anything longer is read out one by one


@lru_cache(maxsize=4096)
def spell(number: int, style: str = "cardinal") -> str:
    """`style` is cardinal, ordinal or year."""
    return " ".join(re.findall("[a-z]+", num2words(number, to=style)))


def digit_readings(digits: str) -> list[str]:
    """The ways to say a run of digits, the usual one first."""
    one_by_one = " ".join("oh" if digit == "0" else spell(int(digit)) for digit in digits)
    with_zeros = one_by_one.replace("oh", "zero")
    if digits.startswith("00") and len(digits) > 2:
        return ["double " + one_by_one.removeprefix("oh "), one_by_one, with_zeros]
    if len(digits) > _LONGEST_SPELT or (digits.startswith("0") and len(digits) > 1):
        return [one_by_one]
    number = int(digits)
    cardinal = spell(number)
    readings = [spell(number, "year")] if 1100 <= number < 2100 else []
    readings += [cardinal, cardinal.replace(" and ", " ")]
    if 2000 < number < 2010:
        readings.append(f"twenty oh {spell(number % 10)}")
    if 100 < number < 1000 and number % 100:
        readings.append(spell(number, "year"))  # 127 as "one twenty seven"
    if cardinal.startswith(("one hundred", "one thousand")):
        readings.append("a" + cardinal.removeprefix("one"))
    return list(dict.fromkeys(readings))


@cache
def _small_numbers() -> dict[str, int]:
    return {spell(number): number for number in (*range(20), *range(20, 100, 10))}


@cache
def ordinals() -> dict[str, str]:
    return {spell(number, "ordinal"): spell(number) for number in range(1, 21)}


def is_number_word(word: str) -> bool:
    return word in _small_numbers() or word in ("hundred", "thousand")


def read_number(words: Sequence[str]) -> int | None:
    """The number that these words, all of them, say. "Four five" says none."""
    said = [HOMOPHONES.get(word, word) for word in words if word != "and"]
    small = _small_numbers()
    if len(said) > 1 and "".join(said) in small:  # spelt out: f o u r
        return small["".join(said)]
    total = 0
    for word in said:
        if word in small:
            total += small[word]
        elif word == "hundred":
            total += total % 1000 * 99
        elif word == "thousand" and total < 1000:
            total *= 1000
        else:
            return None
    return total if said == [word for word in spell(total).split() if word != "and"] else None
