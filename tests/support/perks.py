from msgspec.structs import replace


def without_ids(holder):
    """The holder with its perks as they were made, before a sheet gave them ids."""
    return replace(holder, perks=tuple(replace(perk, id=0) for perk in holder.perks))
