"""Normalisation with an offset map, sentences, tokens and lexica."""

from measurand.text.normalise import Normalised, normalise
from measurand.text.phrases import Phrase, Phrases, alternation
from measurand.text.sentences import sentence_ends, sentences
from measurand.text.tokens import Lexicon, tokenise, tokens_in

__all__ = [
    "Lexicon",
    "Normalised",
    "Phrase",
    "Phrases",
    "alternation",
    "normalise",
    "sentence_ends",
    "sentences",
    "tokenise",
    "tokens_in",
]
