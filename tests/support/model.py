"""For tests that need the sentence model, which is downloaded on first use."""

import pytest

from plagcheck.matching.paraphrase import ModelUnavailable, load_model


def _problem():
    try:
        load_model()
    except ModelUnavailable as error:
        return str(error)
    return ""


_PROBLEM = _problem()
needs_model = pytest.mark.skipif(bool(_PROBLEM), reason=_PROBLEM)
