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
        migrations.AddField(
            model_name="membership",
            name="acted_at",
            field=models.DateTimeField(help_text="Their last write. It is kept only where notices are sent", null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="is_muted",
            field=models.BooleanField(default=False, help_text="They get no e-mail about this campaign"),
        ),
        migrations.AddField(
            model_name="notice",
            name="waits_for_server",
            field=models.BooleanField(default=False, help_text="An outage of the mail server has put it off"),
        ),
        migrations.AddField(
            model_name="user",
            name="confirmation_failure",
            field=models.TextField(blank=True, help_text="The same, of the link to `unconfirmed_email`"),
        ),
        migrations.AddField(
            model_name="user",
            name="email_failure",
            field=models.TextField(blank=True, help_text="What they are told if the last e-mail to them failed"),
        ),
    ]
