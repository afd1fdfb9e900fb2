"""The event table: 24 events and Roll Twice, by id, from the lowest roll up."""

from rebellion.events import fortunes, lasting, setbacks, traitor
from rebellion.events.base import Event

EVENTS: dict[str, Event] = {
    event.id: event
    for event in (
        fortunes.WeekOfSecrecy(),
        fortunes.SuccessfulProtest(),
        fortunes.DiminishedPeril(),
        fortunes.Donation(),
        fortunes.IncreasedSupport(),
        fortunes.MarketplaceBoom(),
        fortunes.AllIsCalm(),
        fortunes.RollTwice(),
        setbacks.Snitch(),
        lasting.Rivalry(),
        lasting.DangerousTimes(),
        setbacks.MissingInAction(),
        setbacks.CacheDiscovered(),
        lasting.IncreasedPatrols(),
        lasting.LowMorale(),
        lasting.Sickness(),
        setbacks.DisabledTeam(),
        lasting.Dissension(),
        setbacks.Invasion(),
        setbacks.FailedProtest(),
        setbacks.AllyInPeril(),
        setbacks.DisastrousMission(),
        traitor.Traitor(),
        setbacks.DiabolicInfiltration(),
        lasting.Inquisition(),
    )
}


def on_table(roll: int) -> Event:
    return next(event for event in EVENTS.values() if event.highest is None or roll <= event.highest)
