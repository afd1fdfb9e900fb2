"""The whole site as one file, and back. See docs/backups.md."""

from campaigns.services.backups.container import BackupError, is_backup
from campaigns.services.backups.restoring import opened, restore
from campaigns.services.backups.taking import take

__all__ = ["BackupError", "is_backup", "opened", "restore", "take"]
