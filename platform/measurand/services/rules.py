"""Edits to single rules. Each takes a template, and gives the next one with a line for its history."""

from dataclasses import replace

from measurand.core.errors import InputError, NotFoundError, suggest
from measurand.rules import Rule, Slot, Template

Edit = tuple[Template, str]


def find_slot(template: Template, name: str) -> Slot:
    for slot in template.slots:
        if slot.name == name:
            return slot
    raise NotFoundError(f"There is no slot '{name}'.", fix=suggest(name, (slot.name for slot in template.slots)))


def find_rule(template: Template, slot_name: str, index: int) -> Rule:
    rules = find_slot(template, slot_name).rules
    if index >= len(rules):
        raise NotFoundError(f"The slot '{slot_name}' has no such rule.")
    return rules[index]


def add_rule(template: Template, slot_name: str, unit: str | None, rule: Rule) -> Edit:
    """A name that is new makes a new slot, in that unit."""
    slot = next((slot for slot in template.slots if slot.name == slot_name), None)
    if slot is None:
        slots = (*template.slots, Slot(name=slot_name, unit=unit, rules=(rule,)))
        return replace(template, slots=slots), f"Added the slot {slot_name}"
    if unit and unit != slot.unit:
        fix = "Leave the unit empty: values are converted to the slot's."
        raise InputError(f"The slot '{slot_name}' exists, with the unit {slot.unit or 'none'}.", fix=fix)
    return _with_rules(template, slot, [*slot.rules, rule]), f"Added a rule to {slot_name}"


def change_rule(template: Template, slot_name: str, index: int, rule: Rule) -> Edit:
    before = find_rule(template, slot_name, index)
    slot = find_slot(template, slot_name)
    verb = "Edited" if rule.enabled == before.enabled else "Enabled" if rule.enabled else "Disabled"
    rules = [*slot.rules[:index], rule, *slot.rules[index + 1 :]]
    return _with_rules(template, slot, rules), f"{verb} a rule of {slot_name}"


def _with_rules(template: Template, slot: Slot, rules: list[Rule]) -> Template:
    changed = replace(slot, rules=tuple(rules))
    return replace(template, slots=tuple(changed if each is slot else each for each in template.slots))
