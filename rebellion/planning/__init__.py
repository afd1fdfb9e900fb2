"""Looking ahead at a queue that has not been played yet."""
