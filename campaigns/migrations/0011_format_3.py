from django.db import migrations

from campaigns.upgrades import format_3


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_tellings_and_imported_authors")]
    operations = [migrations.RunPython(format_3.upgrade_site)]
