"""What `scripts/bench` measures and `scripts/stress` tries, and the maker of the release fixtures."""
