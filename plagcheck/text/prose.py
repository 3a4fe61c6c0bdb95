"""Prose as a kind of section."""

from plagcheck import sections
from plagcheck.kinds import Kind
from plagcheck.text.calibration import CALIBRATION
from plagcheck.text.sentences import whole_sentences
from plagcheck.text.words import split_words

PROSE = Kind(sections.PROSE, split_words, whole_sentences, CALIBRATION)
