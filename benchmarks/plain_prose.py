"""In each language, how much plain prose is set aside, and how often one copied paragraph is found.

    python -m benchmarks.plain_prose PARAGRAPHS.jsonl [--seed 0]

Each line has a `title` and one paragraph under each language's code, as XQuAD's 240 paragraphs do. Plain prose is the
paragraphs that have no quotation mark. Exits 1 if 1% of it is set aside, or if two copies of 40 are missed.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path

from plagcheck import compare

TRIALS, CLASS_SIZE = 40, 12
QUOTATION_MARK = re.compile(r"""["“”„«»‹›「『《‘]|(?<!\w)'""")


def share_set_aside(articles):
    texts = {title: "\n\n".join(paragraphs) for title, paragraphs in articles.items() if paragraphs}
    summaries = compare(texts, paraphrase=False).texts.values()
    return sum(span.end - span.start for text in summaries for span in text.set_aside) / sum(map(len, texts.values()))


def is_copy_found(articles, rng):
    """One student of a class puts a paragraph of another's in the middle of their own article."""
    titles = rng.sample(sorted(articles), CLASS_SIZE)
    original, copier = titles[:2]
    texts = {title: list(articles[title]) for title in titles}
    texts[copier].insert(2, rng.choice(articles[original]))
    report = compare({title: "\n\n".join(paragraphs) for title, paragraphs in texts.items()}, paraphrase=False)
    return any(pair.flagged and {pair.a, pair.b} == {original, copier} for pair in report.pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paragraphs", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.paragraphs.read_text(encoding="utf-8").splitlines()]
    missed = False
    print("language  plain prose set aside  with quotations  copies found")
    for language in sorted(rows[0].keys() - {"id", "title"}):
        articles, rng = defaultdict(list), random.Random(options.seed)
        for row in rows:
            articles[row["title"]].append(row[language])
        plain = {title: [each for each in own if not QUOTATION_MARK.search(each)] for title, own in articles.items()}
        aside, found = share_set_aside(plain), sum(is_copy_found(articles, rng) for _ in range(TRIALS))
        print(f"{language:8}  {aside:21.2%}  {share_set_aside(articles):15.2%}  {found:6} of {TRIALS}", flush=True)
        missed |= aside >= 0.01 or found < TRIALS - 1
    return missed


if __name__ == "__main__":
    raise SystemExit(main())
