"""A model field that stores messages as their codes and arguments."""

import json
from typing import Any

from django.db import models

from plagcheck import messages


class _Encoder(json.JSONEncoder):
    def encode(self, value: Any) -> str:
        return super().encode(messages.to_json(value))


class _Decoder(json.JSONDecoder):
    def __init__(self) -> None:
        super().__init__(object_hook=messages.from_json)


class MessageField(models.JSONField[Any, Any]):
    """JSON that is a `Message`, or has some in it."""

    def __init__(self, *args: Any, **options: Any) -> None:
        options.update(encoder=_Encoder, decoder=_Decoder)
        super().__init__(*args, **options)

    def deconstruct(self) -> Any:
        name, path, args, options = super().deconstruct()
        del options["encoder"], options["decoder"]
        return name, path, args, options


def has_code(field: str, code: str) -> models.Q:
    return models.Q((f"{field}__$code", code))
