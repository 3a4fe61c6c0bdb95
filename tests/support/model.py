"""For tests that need the sentence model, which is downloaded on first use."""

import pytest

needs_model = pytest.mark.usefixtures("_sentence_model")
