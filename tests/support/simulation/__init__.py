"""Groups that play by post, in which people come only when they are asked. docs/figures.md gives the method."""
