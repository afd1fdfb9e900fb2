from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_muting_and_presence"),
    ]

    operations = [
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
