"""From strings to words: offsets, stems, disguises undone, and what is set aside."""

# Joins the answers of one row of an answer table. Each answer is matched only with answers to the same question.
ANSWER_BREAK = "\n\x1e\n"
