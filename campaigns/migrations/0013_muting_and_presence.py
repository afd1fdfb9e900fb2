from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0012_ready_weeks"),
    ]

    operations = [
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
    ]
