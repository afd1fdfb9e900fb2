from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_mend_order_positions"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("week"), models.F("position"), name="order_position"
            ),
        ),
    ]
