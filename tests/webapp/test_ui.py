import pytest
from django.template import Context, Template
from django.template.loader import render_to_string


@pytest.mark.parametrize(("share", "shown"), [(0, "0%"), (0.004, "1%"), (0.414, "41%"), (0.998, "99%"), (1, "100%")])
def test_a_share_is_never_rounded_to_none_or_all(share, shown):
    assert Template("{{ share|percent }}").render(Context({"share": share})) == shown


@pytest.mark.parametrize("horizontal", [False, True])
@pytest.mark.parametrize("rows", [[], [("Jan", 0)], [("<b>", 1200), ("Feb", 3)]])
def test_a_bar_chart_has_a_bar_and_a_table_row_for_each_figure(rows, horizontal):
    chart = Template('{% bar_chart rows "Pairs" "Month" "Pairs" horizontal=horizontal %}')
    html = chart.render(Context({"rows": rows, "horizontal": horizontal}))
    assert html.count('class="bar"') == html.count('scope="row"') == len(rows)
    assert "<b>" not in html


def test_the_server_error_page_needs_no_request():
    assert "<h1>Something went wrong</h1>" in render_to_string("500.html")
