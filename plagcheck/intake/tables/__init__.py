"""Answer tables: a CSV or a workbook with a row for each student."""
