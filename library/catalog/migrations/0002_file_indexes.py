from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="file",
            index=models.Index(condition=models.Q(("missing", True)), fields=["folder"], name="files_missing"),
        ),
        migrations.AddIndex(
            model_name="file",
            index=models.Index(fields=["report", "state"], name="files_by_report"),
        ),
    ]
