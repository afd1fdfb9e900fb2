import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_mend_order_positions"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportedAuthor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=150)),
                (
                    "is_awaited",
                    models.BooleanField(default=True, help_text="Nobody has been matched to it, or chosen by a GM"),
                ),
                ("notes", models.JSONField(default=list)),
                ("orders", models.JSONField(default=list)),
                ("requests", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Telling",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="screened_weeks",
            field=models.JSONField(default=list, help_text="If one is played again, that is behind the screen too"),
        ),
        migrations.AddField(
            model_name="catchup",
            name="is_dismissed",
            field=models.BooleanField(
                default=False, help_text="It is stopped, and the dashboard no longer tells of it"
            ),
        ),
        migrations.AddField(
            model_name="catchup",
            name="is_stopped",
            field=models.BooleanField(
                default=False, help_text="It plays no more, and is kept so that it can be rewound"
            ),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("week"), models.F("position"), name="order_position"
            ),
        ),
        migrations.AddField(
            model_name="importedauthor",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="imported_authors", to="campaigns.campaign"
            ),
        ),
        migrations.AddField(
            model_name="importedauthor",
            name="membership",
            field=models.ForeignKey(
                help_text="Who it is here",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.membership",
            ),
        ),
        migrations.AddField(
            model_name="telling",
            name="answer",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.logentry"
            ),
        ),
        migrations.AddField(
            model_name="telling",
            name="rumor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tellings", to="campaigns.rumor"
            ),
        ),
    ]
