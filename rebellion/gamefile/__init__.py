"""The game file: reading one, playing it, and writing a sheet as one."""
