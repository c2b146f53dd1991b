import pytest

from tools.notebooks.figure_markup import parse_html
from tools.site.extension import mathjax
from tools.site.extension.mathml import linearize_mathml


@pytest.fixture(scope="module", autouse=True)
def close_engine():
    yield
    mathjax.close_engine()


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{a+b}{n_1 n_0}", "((a+b)/(n₁n₀))"),
        (r"\frac{1}{2p}", "(1/(2p))"),
        (r"\frac{21}{24}", "(21/24)"),
        (r"\frac12 p^2 - \sqrt{2x}", "½p²−√(2x)"),
        (r"x^{1/b} + x^{12}", "x^(1/b)+x^12"),
        (r"\binom{n}{j}", "(n choose j)"),
    ],
)
def test_a_formula_keeps_its_meaning_on_one_line(tex, expected):
    html = mathjax.render_tex(tex, display=False)
    assert linearize_mathml(parse_html(html).math) == expected
