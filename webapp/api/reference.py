"""/api/docs: the OpenAPI description as one of the site's own pages. Swagger UI cannot be used by everybody."""

import json
import re
from collections import defaultdict
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from webapp.api.shapes import LARGEST_ID

Node = dict[str, Any]  # any part of the description


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        description = api.get_openapi_schema()
        shapes = Shapes(description["components"]["schemas"])
        sections = defaultdict(list)
        for path, methods in description["paths"].items():
            for method, operation in methods.items():
                sections[operation["tags"][0]].append(
                    {"method": method.upper(), "path": path} | shapes.route(operation)
                )
        context = {"sections": dict(sections), "objects": sorted(shapes.used.items()), "site_url": settings.SITE_URL}
        return render(request, "api/reference.html", context)


class Shapes:
    """Puts schemas into words, and gathers the objects that they link to."""

    def __init__(self, named: dict[str, Node]) -> None:
        self.named = named
        self.used: dict[str, list[Node]] = {}

    def route(self, operation: Node) -> Node:
        in_query = {p["name"]: p["schema"] for p in operation["parameters"] if p["in"] == "query"}
        content = operation.get("requestBody", {}).get("content", {})
        status = min(operation["responses"])
        answers = operation["responses"][status].get("content", {}).items()
        gives = [self.kind(answer["schema"]) if answer else content_type for content_type, answer in answers]
        return operation | {
            "query": self.fields({"properties": in_query}),
            "bodies": [(content_type, self.fields(body["schema"])) for content_type, body in content.items()],
            "description": _prose(operation),
            "status": status,
            "gives": _joined(gives),
        }

    def fields(self, schema: Node) -> list[Node]:
        schema = self._resolved(schema)
        return [
            {
                "name": name,
                "kind": self.kind(field),
                "required": name in schema.get("required", ()),
                "default": json.dumps(field["default"]) if "default" in field else "",
                "description": _prose(field),
            }
            for name, field in schema["properties"].items()
        ]

    def kind(self, schema: Node) -> str:
        schema = self._resolved(schema)
        if options := schema.get("anyOf") or schema.get("allOf") or schema.get("prefixItems"):
            kinds = [self.kind(option) for option in options]
            return format_html("[{}]", _joined(kinds, ", ")) if "prefixItems" in schema else _joined(kinds)
        if "enum" in schema:
            return _joined([format_html("<code>{}</code>", json.dumps(value)) for value in schema["enum"]], ", ")
        if "items" in schema:
            return format_html("list of {}", self.kind(schema["items"]))
        if "properties" in schema:
            return self._object(schema)
        if schema.get("maximum", LARGEST_ID) < LARGEST_ID:
            return f"{schema['type']}, {schema['minimum']:,} to {schema['maximum']:,}"
        return "file" if schema.get("format") == "binary" else str(schema.get("format", schema["type"]))

    def _object(self, schema: Node) -> SafeString:
        if schema["title"].startswith("Page["):
            return format_html("a page of {}", self.kind(schema["properties"]["items"]["items"]))
        self.used[schema["title"]] = self.fields(schema)
        return format_html('<a href="#{0}">{0}</a>', schema["title"])

    def _resolved(self, schema: Node) -> Node:
        return self.named[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _prose(node: Node) -> SafeString:
    """Descriptions are Markdown, of which they use only `code`."""
    return SafeString(re.sub("`(.+?)`", r"<code>\1</code>", escape(node.get("description", ""))))


def _joined(parts: list[str], separator: str = " or ") -> SafeString:
    return format_html_join(separator, "{}", ((part,) for part in parts))
