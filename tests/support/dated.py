"""Files that say when they were made."""


def dated_rtf(text, created, modified):
    """The dates are days of March 2026."""
    dates = (rf"{{\{name}\yr2026\mo3\dy{day}\hr9\min30}}" for name, day in (("creatim", created), ("revtim", modified)))
    return (r"{\rtf1\ansi{\info" + "".join(dates) + "}" + text.replace("\n\n", r"\par ") + "}").encode()
