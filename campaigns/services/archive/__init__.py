"""A whole campaign as one file, and back. See docs/export.md."""

from campaigns.services.archive.exporting import export_campaign
from campaigns.services.archive.importing import import_campaign
from campaigns.services.archive.reading import is_export, read_archive
from campaigns.services.archive.schema import Archive

__all__ = ["Archive", "export_campaign", "import_campaign", "is_export", "read_archive"]
