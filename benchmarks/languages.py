"""What the paraphrase check finds outside English, at default settings.

python -m benchmarks.languages                      reworded and translated copies in two model-written classes
python -m benchmarks.languages PARAGRAPHS.jsonl     also translations of English sources

Each line of PARAGRAPHS has one paragraph under each language's code, with `en` among them. Neighbouring lines share a
topic. Only the second half is used, since the constants were fitted on the first.
"""

import argparse
import json
from functools import cache
from pathlib import Path

from plagcheck import compare
from plagcheck.matching.paraphrase import embed, main_model, multilingual_model

CLASS = 30


@cache
def embedded(text, model):
    return embed([text], choice=model)[0]


def flagged(texts, sources=None, english=()):
    """`english` names the texts that the main model reads too."""
    everything = texts | (sources or {})
    kept = {name: embedded(text, multilingual_model()) for name, text in everything.items()}
    kept |= {f"{name} in English": embedded(everything[name], main_model()) for name in english}
    return {
        frozenset((pair.a, pair.b)) for pair in compare(texts, sources=sources, embeddings=kept).pairs if pair.flagged
    }


def report(label, results):
    """Each result has the pairs flagged, the pairs planted, and the size of the class."""
    found, planted = sum(len(got & wanted) for got, wanted, _ in results), sum(len(wanted) for _, wanted, _ in results)
    false, texts = sum(len(got - wanted) for got, wanted, _ in results), sum(size for *_, size in results)
    print(f"{label:24}{found:4} of {planted:3} found, {false} false pairs in {texts} texts", flush=True)


def samples():
    path = Path(__file__).parent / "samples" / "other_languages.json"
    for sample in json.loads(path.read_text(encoding="utf-8")):
        essays = {f"s{number}": text for number, text in enumerate(sample["essays"])}
        english = {f"e{number}": text for number, text in enumerate(sample["english_essays"])}
        for kind, others in (("reworded", {}), ("in_english", english)):
            classes = [(essays | others | {"copy": copy["text"]}, copy["of"]) for copy in sample[kind]]
            results = [
                (
                    flagged(texts, english=[*others, "copy"] if others else ()),
                    {frozenset((f"s{of}", "copy"))},
                    len(texts),
                )
                for texts, of in classes
            ]
            report(f"{sample['language']}, {kind}", results)


def translations(path):
    """Every second student translated a source; the rest wrote on the same topics."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    rows = rows[len(rows) // 2 :]
    for language in sorted(rows[0].keys() - {"id", "title", "en"}):
        results = []
        for start in range(0, len(rows), CLASS):
            own = dict(enumerate(rows[start : start + CLASS]))
            sources = {f"source {number}": row["en"] for number, row in own.items() if number % 2}
            got = flagged({f"s{number}": row[language] for number, row in own.items()}, sources, sources)
            results.append((got, {frozenset((f"s{n}", f"source {n}")) for n in own if n % 2}, len(own)))
        report(language, results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paragraphs", nargs="?", type=Path)
    paragraphs = parser.parse_args().paragraphs
    samples()
    if paragraphs:
        translations(paragraphs)
