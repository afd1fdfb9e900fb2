# ruff: noqa: E501
import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("next_url", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                ("is_owner", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("preset", models.CharField(max_length=20)),
                ("focus", models.CharField(max_length=20)),
                ("week", models.PositiveIntegerField()),
                ("rank", models.PositiveSmallIntegerField()),
                ("max_rank", models.PositiveSmallIntegerField()),
                ("supporters", models.PositiveBigIntegerField()),
                ("population", models.PositiveBigIntegerField()),
                ("treasury", models.PositiveBigIntegerField(help_text="In copper")),
                ("notoriety", models.PositiveSmallIntegerField()),
                ("danger", models.PositiveIntegerField()),
                ("rest", models.JSONField()),
                ("revision", models.PositiveBigIntegerField(default=0, help_text="Raised by every write")),
                (
                    "moment",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Raised by every answer, step and undo of the week"
                    ),
                ),
                (
                    "unseen_writes",
                    models.PositiveBigIntegerField(default=0, help_text="Those that players' pages must not notice"),
                ),
                (
                    "players_roll",
                    models.BooleanField(default=False, help_text="Each order is rolled by whoever queued it"),
                ),
                ("handed_question", models.TextField(blank=True)),
                ("always_screen", models.BooleanField(default=False)),
                (
                    "screen_choice",
                    models.IntegerField(default=0, help_text="The week to screen; or, negated, the week not to"),
                ),
                ("screened", models.BooleanField(default=False, help_text="Some steps are behind the screen now")),
                (
                    "share_token",
                    models.CharField(blank=True, help_text="Of the read-only link, while it is on", max_length=40),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "deleted",
                    models.DateTimeField(
                        help_text="Nothing opens it from then on, unless a GM takes it back", null=True
                    ),
                ),
                (
                    "handed_to",
                    models.ForeignKey(
                        help_text="Null if taken back",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Cache",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Its id on the sheet")),
                ("gone", models.BooleanField(default=False)),
                ("rest", models.JSONField(help_text="Its fields that have no column")),
                ("place", models.CharField(max_length=80)),
                ("size", models.CharField(max_length=20)),
                ("contents", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Ally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Its id on the sheet")),
                ("gone", models.BooleanField(default=False)),
                ("rest", models.JSONField(help_text="Its fields that have no column")),
                ("name", models.CharField(max_length=80)),
                ("level", models.PositiveSmallIntegerField()),
                ("status", models.CharField(max_length=20)),
                ("hidden", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CatchUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_week", models.PositiveIntegerField()),
                ("weeks", models.PositiveSmallIntegerField()),
                ("goal", models.CharField(blank=True, max_length=20)),
                ("defaults", models.BooleanField(help_text="It takes the default at a decision, and does not stop")),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Its id on the sheet")),
                ("gone", models.BooleanField(default=False)),
                ("rest", models.JSONField(help_text="Its fields that have no column")),
                ("source", models.CharField(max_length=30)),
                ("name", models.CharField(max_length=80)),
                ("first_week", models.PositiveIntegerField()),
                ("last_week", models.PositiveIntegerField(null=True)),
                ("hidden", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=campaigns.models.campaign.new_token, max_length=40, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invite", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JournalNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("week", models.PositiveIntegerField()),
                ("by", models.CharField(help_text="The name of the account, as it was then", max_length=150)),
                ("text", models.TextField()),
                ("words", models.TextField(help_text="The text, folded for searching")),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="journal", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_gm", models.BooleanField(default=False)),
                ("ready", models.BooleanField(default=False)),
                ("seen", models.JSONField(help_text="How things stood when they last looked", null=True)),
                ("seen_at", models.DateTimeField(null=True)),
                ("missed_since", models.JSONField(help_text="The same, from before their last absence", null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="campaigns.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.CharField(max_length=10)),
                (
                    "number",
                    models.PositiveBigIntegerField(help_text="Of the week, the entry, or the member on the sheet"),
                ),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Officer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Its id on the sheet")),
                ("gone", models.BooleanField(default=False)),
                ("rest", models.JSONField(help_text="Its fields that have no column")),
                ("name", models.CharField(max_length=80)),
                ("role", models.CharField(blank=True, max_length=20)),
                ("level", models.PositiveSmallIntegerField()),
                ("status", models.CharField(max_length=20)),
                (
                    "ally",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.ally"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="officers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Boon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveSmallIntegerField()),
                ("choice", models.TextField(blank=True, help_text="The feat or gift")),
                (
                    "officer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="boons", to="campaigns.officer"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Order",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("week", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("done", "Done"),
                            ("void", "Void"),
                            ("unused", "Unused"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("data", models.JSONField()),
                ("action", models.CharField(max_length=30)),
                (
                    "author_name",
                    models.CharField(blank=True, help_text="If imported: an account of the other site", max_length=150),
                ),
                ("position", models.PositiveIntegerField()),
                ("strategist", models.BooleanField(default=False)),
                (
                    "repeats",
                    models.BooleanField(default=False, help_text="A standing order, which is queued again every week"),
                ),
                (
                    "suggested",
                    models.BooleanField(default=False, help_text="Nobody chose it: it filled a slot while catching up"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "officer",
                    models.ForeignKey(
                        help_text="In whose name",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.officer",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        help_text="Last week's, if copied",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.order",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("by", models.CharField(help_text="The name of the account, as it was then", max_length=150)),
                ("text", models.TextField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "order",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="comments", to="campaigns.order"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("week", models.PositiveIntegerField()),
                (
                    "key",
                    models.CharField(help_text="The rules' id for it; empty for a change by the GM", max_length=30),
                ),
                ("title", models.TextField()),
                ("revision", models.PositiveBigIntegerField(help_text="The campaign's, when this was last worked on")),
                ("paused", models.BooleanField(default=False)),
                ("secret", models.BooleanField(default=False, help_text="Behind the screen")),
                ("answers", models.JSONField(null=True)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["revision", "pk"],
            },
        ),
        migrations.AddField(
            model_name="order",
            name="step",
            field=models.ForeignKey(
                help_text="The one that took it",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.step",
            ),
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("week", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=20)),
                (
                    "audience",
                    models.CharField(choices=[("all", "All"), ("gm", "Gm"), ("screen", "Screen")], max_length=10),
                ),
                (
                    "by",
                    models.CharField(blank=True, help_text="The name of the account, as it was then", max_length=150),
                ),
                ("undone", models.BooleanField(default=False)),
                ("data", models.JSONField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("words", models.TextField()),
                ("members", models.TextField(help_text="Their numbers, each between spaces")),
                ("copper", models.BigIntegerField(help_text="Its change to the treasury")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="log", to="campaigns.campaign"
                    ),
                ),
                (
                    "corrects",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="corrections",
                        to="campaigns.logentry",
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="campaigns.step",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Its id on the sheet")),
                ("gone", models.BooleanField(default=False)),
                ("rest", models.JSONField(help_text="Its fields that have no column")),
                ("name", models.CharField(max_length=80)),
                ("kind", models.CharField(max_length=30)),
                ("status", models.CharField(max_length=20)),
                ("bonus_team", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "manager",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="teams",
                        to="campaigns.officer",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Todo",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                ("text", models.TextField()),
                (
                    "answer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.logentry",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="todos", to="campaigns.campaign"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="todos", to="campaigns.logentry"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="UpkeepRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("week", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("done", "Done"),
                            ("void", "Void"),
                            ("unused", "Unused"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("data", models.JSONField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        help_text="The one that took it",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.step",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.TextField()),
                ("failure", models.TextField(blank=True, help_text="Why the last message was not delivered")),
                (
                    "told",
                    models.JSONField(
                        default=dict, help_text="What the channel has heard, so that nothing is said twice"
                    ),
                ),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Week",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("opening", models.JSONField(help_text="The sheet as the week began")),
                ("summary", models.TextField(blank=True, help_text="The GM's own, in place of the one that is made")),
                ("rank", models.PositiveSmallIntegerField()),
                ("supporters", models.PositiveBigIntegerField()),
                ("treasury", models.PositiveBigIntegerField()),
                ("notoriety", models.PositiveSmallIntegerField()),
                ("danger", models.PositiveIntegerField(help_text="With its effects")),
                ("danger_effects", models.TextField(blank=True, help_text="Their numbers, since one may be hidden")),
                ("last_events", models.TextField(blank=True)),
                ("quiet", models.BooleanField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="weeks", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                models.F("is_owner"), condition=models.Q(("is_owner", True)), name="one_owner"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("focus__in", ("loyalty", "secrecy", "security"))), name="campaign_focus"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(condition=models.Q(("rank__range", (1, 20))), name="campaign_rank"),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("max_rank__range", (1, 20))), name="campaign_max_rank"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("notoriety__range", (0, 100))), name="campaign_notoriety"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("supporters__lte", models.F("population"))), name="campaign_supporters"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.UniqueConstraint(
                models.F("share_token"),
                condition=models.Q(("share_token", ""), _negated=True),
                name="campaign_share_token",
            ),
        ),
        migrations.AddConstraint(
            model_name="cache",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("number"), name="cache_number"),
        ),
        migrations.AddConstraint(
            model_name="ally",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("number"), name="ally_number"),
        ),
        migrations.AddConstraint(
            model_name="ally",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ("present", "missing", "captured"))), name="ally_status"
            ),
        ),
        migrations.AddIndex(
            model_name="effect",
            index=models.Index(condition=models.Q(("gone", False)), fields=["campaign"], name="effect_live"),
        ),
        migrations.AddIndex(
            model_name="effect",
            index=models.Index(condition=models.Q(("hidden", True)), fields=["campaign"], name="effect_hidden"),
        ),
        migrations.AddConstraint(
            model_name="effect",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("number"), name="effect_number"),
        ),
        migrations.AddIndex(
            model_name="journalnote",
            index=models.Index(fields=["campaign", "week"], name="campaigns_j_campaig_a8de8a_idx"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("user"), name="member_once"),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(
                models.F("campaign"), models.F("subject"), models.F("number"), name="one_note"
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.CheckConstraint(
                condition=models.Q(("subject__in", ("campaign", "week", "entry", "member"))), name="note_subject"
            ),
        ),
        migrations.AddConstraint(
            model_name="officer",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("number"), name="officer_number"),
        ),
        migrations.AddConstraint(
            model_name="officer",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ("active", "away", "missing", "captured", "retired"))),
                name="officer_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="boon",
            constraint=models.UniqueConstraint(models.F("officer"), models.F("rank"), name="one_boon"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                models.F("campaign"), condition=models.Q(("paused", True)), name="one_paused_step"
            ),
        ),
        migrations.AddIndex(
            model_name="order",
            index=models.Index(fields=["campaign", "week"], name="campaigns_o_campaig_16849a_idx"),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["queued", "done", "void", "unused", "withdrawn"])),
                name="order_status",
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["campaign", "week"], name="campaigns_l_campaig_fb067d_idx"),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["campaign", "kind", "week"], name="campaigns_l_campaig_3caf7a_idx"),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("audience__in", ["all", "gm", "screen"])), name="entry_audience"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("number"), name="team_number"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ("ready", "disabled", "missing"))), name="team_status"
            ),
        ),
        migrations.AddIndex(
            model_name="upkeeprequest",
            index=models.Index(fields=["campaign", "week"], name="campaigns_u_campaig_d6d783_idx"),
        ),
        migrations.AddConstraint(
            model_name="week",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("number"), name="week_number"),
        ),
    ]
