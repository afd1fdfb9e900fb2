from django.db import migrations

from campaigns.upgrades import order_positions


class Migration(migrations.Migration):
    # Apart from the next, since PostgreSQL alters no table in a transaction that has changed its rows.
    dependencies = [("campaigns", "0007_notice_failure")]
    operations = [migrations.RunPython(order_positions.mend_site)]
