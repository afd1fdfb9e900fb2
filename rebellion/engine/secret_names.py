"""An entry keeps the words that it was written with. A name in it that has become a secret is masked for players."""

import re

from msgspec.structs import replace

from rebellion.engine.log import Checked, Entry, Line, Rolled, Said, SecretName


def with_rename(entry: Entry, member: int, old: str, new: str) -> Entry:
    """The entry once something hidden has a new name. It is unchanged if it has nothing to do with that thing."""
    modifiers = (modifier for line in entry.lines if isinstance(line, Checked) for modifier in line.modifiers)
    others_named = {*(modifier.source for modifier in modifiers), *(each.id for each in entry.facts.names.values())}
    if member not in entry.members and member not in others_named:
        return entry
    written = [name.written for name in entry.secret_names if name.member == member] or [old]
    others = tuple(name for name in entry.secret_names if name.member != member)
    return replace(entry, secret_names=(*others, *(SecretName(member, name, new) for name in written if name != new)))


def masked(entry: Entry) -> Entry:
    """With the name to show in place of each secret one."""
    if not entry.secret_names:
        return entry
    shown = {name.written: name.shown for name in entry.secret_names}
    names = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))

    def mask(text: str) -> str:
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: shown[found[0]], text)

    def mask_line(line: Line) -> Line:
        match line:
            case Said():
                return replace(line, text=mask(line.text), fact=line.fact and line.fact.with_texts(mask))
            case Rolled():
                return replace(line, purpose=mask(line.purpose))
            case Checked():
                modifiers = tuple(
                    replace(each, label=mask(each.label), who=mask(each.who) if isinstance(each.who, str) else each.who)
                    for each in line.modifiers
                )
                return replace(line, name=mask(line.name), modifiers=modifiers)

    lines = [mask_line(line) for line in entry.lines]
    facts = entry.facts.with_texts(mask)
    return replace(entry, title=mask(entry.title), detail=mask(entry.detail), facts=facts, lines=lines, secret_names=())
