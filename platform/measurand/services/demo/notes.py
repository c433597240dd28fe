"""Synthetic clinic letters, drawn from a seeded generator. They describe nobody."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

PATIENTS = 80
_REASONS = {
    "Cardiology": ("breathlessness on exertion", "palpitations", "ankle swelling", "a review of heart failure"),
    "Diabetes": ("an annual review", "morning hypoglycaemia", "tingling in both feet", "rising home readings"),
    "Orthopaedics": ("pain in the left knee", "a stiff right hip", "low back pain", "a knee that gives way"),
}
_DRUGS = {"ramipril": (2.5, 5, 10), "atorvastatin": (20, 40, 80), "bisoprolol": (1.25, 2.5, 5), "metformin": (500, 850)}


@dataclass(frozen=True)
class _Patient:
    clinic: str
    female: bool
    age: int
    height: int
    bmi: float


def synthetic_notes() -> Iterator[dict[str, str]]:
    random = Random(7)
    for number in range(1, PATIENTS + 1):
        female = random.random() < 0.5
        height = round(random.gauss(164 if female else 177, 7))
        patient = _Patient(
            random.choice(list(_REASONS)), female, random.randint(28, 88), height, random.uniform(21, 39)
        )
        seen = date(2024, 1, 8) + timedelta(days=random.randrange(120))
        for visit in range(1, random.randint(1, 3) + 1):
            yield {
                "id": f"letter-{number:03}-{visit}",
                "patient_id": f"S{number:04}",
                "date": seen.isoformat(),
                "split": "test" if number % 4 == 0 else "train",
                "clinic": patient.clinic,
                "obese": "yes" if patient.bmi >= 30 else "no",
                "source": "synthetic",
                "text": _letter(random, patient),
            }
            seen += timedelta(days=random.randint(40, 100))


def _letter(random: Random, patient: _Patient) -> str:
    who = random.choice(("woman", "lady") if patient.female else ("man", "gentleman"))
    reason = random.choice(_REASONS[patient.clinic])
    opening = random.choice(
        (
            f"I saw this {patient.age}-year-old {who} today with {reason}.",
            f"{patient.age} YO{'F' if patient.female else 'M'}, referred for {reason}.",
            f"Thank you for referring this {who}, aged {patient.age}, with {reason}.",
        )
    )
    drugs = " and ".join(f"{drug} {random.choice(_DRUGS[drug])} mg" for drug in random.sample(list(_DRUGS), 2))
    paragraphs = (
        f"{patient.clinic} clinic (synthetic note)",
        f"{opening} {_history(random, patient)}",
        f"Examination: {_vitals(random, patient)} {_build(random, patient)}",
        f"Bloods: sodium {random.randint(132, 145)} mmol/L, potassium {random.uniform(3.4, 5.3):.1f} mmol/L, "
        f"creatinine {random.randint(55, 150)} µmol/L, Hb {random.uniform(10.5, 16):.1f} g/dL.",
        f"Plan: continue {drugs} daily. Review in {random.choice(('six weeks', '3 months', '6 months'))}.",
    )
    return "\n\n".join(paragraphs)


def _history(random: Random, patient: _Patient) -> str:
    they = "She" if patient.female else "He"
    walking = f"{they} walks {random.randrange(100, 1500, 50)} m before having to rest."
    if patient.clinic == "Cardiology":
        now = random.randrange(30, 65, 5)
        echo = random.choice(
            (f"EF was {now - 10}% in 2019, and is now {now}%.", f"Ejection fraction {now}-{now + 5}%.")
        )
        return f"{walking} {echo} Father died aged {random.randint(52, 80)}."
    if patient.clinic == "Diabetes":
        return (
            f"{they} has type {random.choice((1, 2, 2, 2))} diabetes "
            f"and takes Lantus {random.randrange(10, 42, 2)} units at night. "
            f"Fasting glucose {random.uniform(4.8, 12):.1f} mmol/L, HbA1c {random.uniform(6, 10):.1f}%. "
            "Advised to ring us if glucose is above 15 mmol/L."
        )
    return f"{walking} Pain {random.randint(3, 9)}/10. Oxford score {random.randint(12, 42)}."


def _vitals(random: Random, patient: _Patient) -> str:
    systolic = round(random.gauss(90 + patient.age * 0.35 + patient.bmi * 0.7, 11))
    diastolic, pulse = round(random.gauss(systolic * 0.6, 6)), round(random.gauss(76, 11))
    oxygen, temperature = random.randint(93, 100), random.gauss(36.8, 0.3)
    return random.choice(
        (
            f"BP {systolic}/{diastolic}, HR {pulse}, RR {random.randint(12, 22)}, SpO2 {oxygen}%, T {temperature:.1f}.",
            f"Blood pressure {systolic} over {diastolic}, pulse {pulse}, oxygen saturation {oxygen}% on air.",
            f"Temperature {temperature * 1.8 + 32:.1f} °F, heart rate {pulse} bpm, BP {systolic}/{diastolic} mmHg.",
        )
    )


def _build(random: Random, patient: _Patient) -> str:
    kilograms = patient.bmi * (patient.height / 100) ** 2 + random.uniform(-1, 1)
    stones, pounds = divmod(round(kilograms * 2.20462), 14)
    feet, inches = divmod(round(patient.height / 2.54), 12)
    return random.choice(
        (
            f"Weight {kilograms:.1f} kg, height {patient.height} cm.",
            f"Weight {stones} st {pounds} lb, height {feet} feet {inches} inches.",
            f"Weighs {kilograms:.0f} kg, BMI {patient.bmi:.1f}.",
        )
    )
