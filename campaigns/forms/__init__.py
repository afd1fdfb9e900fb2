"""What people type, read into the rules' own values."""
