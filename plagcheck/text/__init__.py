"""From strings to words: offsets, stems, disguises undone, and what is set aside."""
