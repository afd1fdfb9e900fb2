from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_derive_ids"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="players_digest",
            field=models.CharField(blank=True, help_text="A revision, and a digest of what they saw", max_length=60),
        ),
    ]
