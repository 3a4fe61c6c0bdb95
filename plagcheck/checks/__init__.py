"""Who is who, and one check assembled from what they handed in. The command line and the site both come here.

`joining` makes a `Work` of a submission's files, `identity` says who wrote it, and `assembly` compares the works.
"""
