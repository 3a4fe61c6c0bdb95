"""The two bodies of a message that has arrived."""


def text(message):
    return " ".join(message.get_body(("plain",)).get_content().split())


def html(message):
    return message.get_body(("html",)).get_content()
