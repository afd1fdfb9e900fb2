"""The rules of the rebellion: no Django, clock, I/O or global randomness."""
