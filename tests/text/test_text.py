import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from measurand.text import Lexicon, alternation, normalise, sentences, tokenise, tokens_in

AWKWARD = st.text(st.sampled_from("ae1 0.\r\né\u0301œ℃½²µ\u200b\u00a0İﬁ🙂…ß\ud800") | st.characters())


@pytest.mark.parametrize(
    ("stored", "plain"),
    [
        ("Fièvre à 38,4\u202f℃", "fievre a 38,4 °c"),
        ("Fie\u0300vre", "fievre"),
        ("5×10⁹/µL", "5x10^9/ul"),
        ("8¹ 110² 140,¹²", "8n1 110n2 140,n12"),
        ("38.5⁰C", "38.5°c"),
        ("SpO₂ 94 %, kg/m²", "spo2 94 %, kg/m2"),
        ("2½ – 3", "2½ - 3"),
        ("one\r\ntwo\rthree", "one \ntwo\nthree"),
        ("so\u00addium\u200b １３０", "sodium 130"),
    ],
)
def test_variants_get_one_spelling(stored, plain):
    assert normalise(stored).lower == plain


@given(AWKWARD)
def test_every_character_maps_back_to_the_one_it_came_from(stored):
    text = normalise(stored)
    assert len(text.lower) == len(text.cased) == len(text.letters)
    for offset, character in enumerate(text.cased):
        start, end = text.stored_span(offset, offset + 1)
        assert 0 <= start < end <= len(stored)
        assert character in normalise(stored[start:end]).cased or character in " ^"
        assert text.offset_of(start) <= offset


def test_a_span_keeps_the_accent_after_its_last_letter():
    assert normalise("cafe\u0301 noir").stored_span(0, 4) == (0, 5)


@pytest.mark.parametrize(
    "parts",
    [
        ["Dose 0.5 mg.", "Settled."],
        ["Seen by Dr. Abel vs. Mr. Cole.", "Temp. 37.2 today."],
        ["E. coli grew, e.g. in blood.", "Take 5 mg p.o. b.i.d. with food."],
        ["Pulse 60.", "98% on air."],
        ["pulse was normal.", "rash has gone."],
        ["Findings", "-no rash", "-pulse 96"],
        ["The blood pressure was\n120/80 on arrival."],
        ["Plan:\n1. Rest", "2. Fluids"],
        ["Clear.", "ABDOMEN: Soft?", "Yes!"],
    ],
)
def test_sentences(parts):
    text = "".join(part + (" " if part[-1] in ".?!" else "\n") for part in parts)
    assert [text[start:end] for start, end in sentences(text)] == parts


@given(AWKWARD)
def test_tokens_point_at_their_characters(stored):
    lower = normalise(stored).lower
    for word, start, end in zip(*tokens_in(lower), strict=True):
        assert word in (lower[start:end], lower[start:end].replace(".", ""))


def test_tokens_drop_the_periods_of_abbreviations():
    assert tokenise("M.D. q.i.d. E. coli 0.5 year-old") == ("md", "qid", "e", "coli", "0.5", "year", "old")


def test_a_lexicon_prefers_the_longest_variant_and_the_later_entry():
    lexicon = Lexicon([{"with": ["w/"], "without": ["w/o"], "female": ["lady", "woman"]}, {"lady": ["lady"]}])
    assert lexicon.read("Woman w/o pain, lady w/ rash") == ("female", "without", "pain", ",", "lady", "with", "rash")


@given(st.sets(st.text("ab.(", min_size=1, max_size=4)), st.text("ab.(", max_size=5))
def test_an_alternation_matches_its_longest_word(words, text):
    match = re.match(alternation(words), text)
    assert (match and match[0]) == max((word for word in words if text.startswith(word)), key=len, default=None)
