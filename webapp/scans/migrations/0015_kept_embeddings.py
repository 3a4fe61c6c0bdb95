"""Apart from the copying, since PostgreSQL alters no table that has checks pending in the same transaction."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("scans", "0014_embeddings_by_model")]

    operations = [migrations.DeleteModel("KeptEmbedding"), migrations.RenameModel("ModelEmbedding", "KeptEmbedding")]
