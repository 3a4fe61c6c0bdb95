"""Where the judgement of exercises enters a comparison."""

from dataclasses import replace

import numpy as np

from plagcheck.answers.questions import words_chosen
from plagcheck.answers.sheets import BLANK
from plagcheck.arrays import Array
from plagcheck.matching.context import Context
from plagcheck.matching.corpus import Corpus
from plagcheck.matching.exercises.judgement import Judgement
from plagcheck.matching.exercises.survey import EXERCISES
from plagcheck.matching.exercises.surveying import survey_class
from plagcheck.matching.groups import find_groups, pairs_within
from plagcheck.matching.listing import NEAREST
from plagcheck.matching.merging import Findings
from plagcheck.matching.methods import Comparison
from plagcheck.matching.pairing import Pairing, among_best, unpack
from plagcheck.matching.reopening import open_wording
from plagcheck.matching.results import TextSummary
from plagcheck.sections import PROSE

FEWEST_ANSWERS = 3  # for a text with little prose to be compared


def with_exercises(comparison: Comparison, prose: Corpus, wording: Findings) -> dict[str, Findings]:
    """The findings on prose, judged anew where the class has exercises."""
    if not (found := survey_class(comparison, prose)):
        return {PROSE: wording}
    survey, alike = found
    context = Context(list(prose.names), prose.class_size, prose.settings, {PROSE: wording.saved()})
    judgement = Judgement(survey, context, comparison.contents)
    compared = prose.long_enough | ((survey.sheets.values != BLANK).sum(axis=1) >= FEWEST_ANSWERS)
    compared[np.ravel(unpack(np.append(survey.measurements.pairs, survey.figures.pairs)))] = True
    pairing = Pairing.of(context.names, context.class_size, compared, comparison.authors)

    others = np.setdiff1d(_worth_listing(judgement, alike, pairing), judgement.packed(wording.pairs))
    summaries = {
        name: TextSummary(words_chosen(content), "compared" if enough else "too short", [], [])
        for (name, content), enough in zip(comparison.contents.items(), compared.tolist(), strict=True)
    }
    return {
        PROSE: replace(wording, pairs=[]),
        EXERCISES: Findings(
            judgement.amended(wording.pairs + open_wording(context, prose, others)),
            summaries,
            [],
            lambda: survey.saved() | {"compared": compared},
        ),
    }


def _worth_listing(judgement: Judgement, pairs: Array, pairing: Pairing) -> Array:
    """Those that may be flagged, each text's nearest few, and every pair within a group that is listed in full."""
    pairs = pairs[pairing.allows(*unpack(pairs))]
    odds = np.sum(judgement.odds(pairs), axis=0)
    flagged = odds / (1 + odds) >= judgement.context.settings.score_threshold
    within = pairs_within(find_groups(map(unpack, pairs[flagged].tolist())))
    nearest = among_best(pairs, odds, NEAREST) & (odds > 0)
    return np.union1d(pairs[flagged | nearest], within[pairing.allows(*unpack(within))])
