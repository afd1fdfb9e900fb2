from django.db import migrations

from campaigns.upgrades import format_3


class Migration(migrations.Migration):
    # Apart from the one before, since PostgreSQL alters no table in a transaction that has changed its rows.
    dependencies = [("campaigns", "0009_format_3")]
    operations = [migrations.RunPython(format_3.upgrade_site)]
