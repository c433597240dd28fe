"""Reading numbers, units and concordance lines."""

from measurand.numbers.conversion import conversion
from measurand.numbers.number import KINDS, Number, concordance
from measurand.numbers.reader import read_numbers
from measurand.numbers.tables import LANGUAGES
from measurand.numbers.units import unit_name

__all__ = ["KINDS", "LANGUAGES", "Number", "concordance", "conversion", "read_numbers", "unit_name"]
