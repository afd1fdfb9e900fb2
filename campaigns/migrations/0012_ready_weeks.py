from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_players_digest"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="before_rewind",
            field=models.JSONField(default=dict, help_text="The same for every week, from before the last rewind"),
        ),
        migrations.AddField(
            model_name="membership",
            name="other_weeks",
            field=models.JSONField(default=dict, help_text="Those two, by week, for the weeks that an undo can reach"),
        ),
    ]
