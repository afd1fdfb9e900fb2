"""A change in words."""

from rebellion.dice import Dice
from rebellion.engine.secrecy import UNSEEN, players_change
from rebellion.sheet.story import Change
from rebellion.words import MINUS, counted, signed, title


def signed_dice(dice: Dice) -> str:
    return str(dice) if str(dice).startswith(MINUS) else f"+{dice}"


def subject_of(change: Change) -> str:
    return change.tracker or change.figure.replace("_", " ").capitalize()


def change_text(change: Change) -> str:
    """Such as "Supporters +1d6 at each of the next 3 Upkeeps"."""
    change = players_change(change)
    if change.unseen and not change.each:
        return UNSEEN
    if change.new_tracker:
        value = "asked" if change.ask else change.new_tracker.value_text
        return f"A tracker, {change.new_tracker.name}: {value}"
    if change.effect:
        return f"An effect: {change.effect.name}"
    if joining := change.ally or change.team:
        return f"{'An ally' if change.ally else 'A team'} joins: {joining.name}"
    if change.end:
        return f"{change.end} ends"
    if not (change.figure or change.tracker):
        return f"{change.district_name or title(change.district) or 'A district'} is won"
    return f"{amount_text(change)} {timing_text(change)}".strip()


def amount_text(change: Change) -> str:
    """For a change of a figure or a tracker."""
    text = subject_of(change)
    if change.asks_for in ("by", "to", "by_and_max"):
        return f"{text}{' and its maximum' if change.asks_for == 'by_and_max' else ''}: asked"
    if change.to is not None:
        text += f" to {change.to:,}{_unit(change.figure)}"
    if change.by:
        text += f" {signed_dice(change.by)}{_unit(change.figure)}"
    if change.ask:
        text += " for each"
    elif change.times != 1:
        text += f", {counted(change.times, 'time')}"
    if change.max_by:
        text += f", its maximum {signed(change.max_by)}"
    if each := change.each:
        text += f", with {each.figure.replace('_', ' ')} {signed_dice(each.by)}{_unit(each.figure)} for each point"
    return text


def timing_text(change: Change) -> str:
    until = f" until rank {change.until_rank}" if change.until_rank else ""
    if change.upkeeps is None:
        return f"at every Upkeep{until}" if until else ""
    return ("at the next Upkeep" if change.upkeeps == 1 else f"at each of the next {change.upkeeps} Upkeeps") + until


def _unit(figure: str) -> str:
    return " gp" if figure == "treasury" else ""
