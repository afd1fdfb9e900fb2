"""The three phases of a week, each as its steps."""
