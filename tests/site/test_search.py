"""The search. Its cases come from the glossary, the symbol table and the front page."""

import unicodedata

import pytest
from playwright.sync_api import expect

from tools.site.extension.sections import extract_sections
from tools.site.pages import SITE_DIRECTORY

pytestmark = pytest.mark.xdist_group("search")

# Each query has the start of the URL that must be among its first three results.
READER_QUERIES = {
    # The front page's questions, in other words.
    "explain ROC curves": "01-roc-curve.html#every",
    "difference between sensitivity and specificity": "01-roc-curve",
    "why does roc_curve return inf": "01-roc-curve.html#why-the-first",
    "probabilistic interpretation of AUC": "02-probability.html#auc-is",
    "how are ties handled": "03-counting-pairs",
    "AUC with sample weights": "03-counting-pairs.html#what-weights",
    "is AUC affected by unbalanced data": "01-roc-curve.html#what-the-curve",
    "my auc is less than 0.5": "02-probability.html#an-auc-below",
    "is an AUC of 0.5 always random": "04-random-threshold.html#three-obs",
    "ROC curve has an S shape": "04-random-threshold.html#an-s-shaped",
    "combine two classifiers": "01-roc-curve.html#mixing",
    "what accuracy can I expect from my AUC": "look-up",
    "high AUC but low accuracy": "07-best-accuracy.html#when-auc",
    "KS statistic and AUC": "07-best-accuracy.html#ks-and",
    "how to choose a cutoff": "07-best-accuracy.html#which-threshold",
    "optimal threshold": "07-best-accuracy.html#which-threshold",
    "threshold for 90% sensitivity": "07-best-accuracy.html#a-target",
    "how reliable is my AUC": "08-uncertainty",
    "how many samples do I need": "08-uncertainty.html#planning",
    "compare two models": "08-uncertainty.html#is-one-model",
    "multiple images per patient": "08-uncertainty.html#several-rows",
    "good AUC but too many false alarms": "10-precision",
    "PPV vs NPV": "10-precision.html#npv",
    "should I use F1 or AUROC": "10-precision.html#f1",
    "ROC vs PR curve": "10-precision.html#average-precision",
    "convert AUC to Gini": "10-precision.html#the-gains",
    "what is a good AUC value": "11-good-auc.html#is-my-auc-good",
    "train AUC higher than test AUC": "11-good-auc.html#training",
    "does calibrating improve AUC": "11-good-auc.html#what-calibration",
    "AUC varies across folds": "11-good-auc.html#pooled",
    "AUC for three classes": "11-good-auc.html#what-this-book",
    "use my own data": "09-your-scores",
    # Single terms.
    "cutoff": "notation.html#threshold",
    "cut offs": "notation.html#threshold",
    "unbalanced": "notation.html#class-imbalance",
    "multiclass": "11-good-auc.html#what-this-book",
    "multi-class": "11-good-auc.html#what-this-book",
    "sklearn": "notation.html#scikit-learn",
    "PPV": "10-precision.html#precision-needs",
    "rho": "08-uncertainty.html#is-one-model",
    "3/4": "05-three-quarters",
    "sample size": "08-uncertainty.html#planning",
    "AUC below 0.5": "02-probability.html#an-auc-below",
    "recall": "01-roc-curve.html#ten-cases",
    "sensitivity": "01-roc-curve.html#ten-cases",
    "specificity": "01-roc-curve.html#ten-cases",
    "p value": "08-uncertainty.html#is-one-model",
    "standard error": "08-uncertainty.html#delong",
    "install": "api.html#install",
    "roc_auc": "api.html#aucnotes.roc_auc",
    "threshold_for": "api.html#aucnotes.Scores.threshold_for",
}
GET_TOP_URLS = """async queries => {
  const { searchSections } = await import('./_static/search-query.js');
  const urls = {};
  for (const query of queries) {
    const { sections } = await searchSections(query, 3);
    urls[query] = sections.map(({ url }) => url.replace('book/', ''));
  }
  return urls;
}"""


@pytest.fixture
def find_misses(visit_page):
    """Return the first three URLs of each query for which none has an expected prefix."""

    def find(cases):
        with visit_page("search.html") as page:
            top_urls = page.evaluate(GET_TOP_URLS, list(dict(cases)))
            assert page.errors == []
        return {
            query: top_urls[query]
            for query, prefixes in cases
            if not any(url.startswith(prefixes) for url in top_urls[query])
        }

    return find


def test_every_glossary_name_finds_its_entry_and_its_section(
    find_misses, parse_built_page
):
    cases = []
    for entry in parse_built_page("book/notation.html").select("#glossary > section"):
        names = [entry.h3.contents[0], *(em.text for em in entry.select("em"))]
        (link,) = entry.select("a:-soup-contains('Chapter')")
        for name in names:
            for spelling in {name, f"What is {name.lower().replace('-', ' ')}?"}:
                cases.append((spelling, f"notation.html#{entry['id']}"))
            cases.append((name, link["href"]))
    assert len(cases) > 100
    assert find_misses(cases) == {}


def test_every_front_page_question_finds_its_section(find_misses, parse_built_page):
    rows = parse_built_page("book/index.html").select("#find-your-question tbody tr")
    cases = [(row.td.text, tuple(a["href"] for a in row.select("a"))) for row in rows]
    assert len(cases) > 20
    assert find_misses(cases) == {}


def test_queries_in_a_readers_words_find_their_sections(find_misses):
    assert find_misses(READER_QUERIES.items()) == {}


def test_every_greek_symbol_is_found_by_its_name(find_misses, parse_built_page):
    symbols = parse_built_page("book/notation.html").select("#symbols td mi")
    names = {unicodedata.name(symbol.text[0]) for symbol in symbols}
    cases = [
        (name.split()[-1].lower(), "notation.html#symbols")
        for name in names
        if name.startswith("GREEK")
    ]
    assert len(cases) > 5
    assert find_misses(cases) == {}


@pytest.mark.parametrize(
    ("word", "section"),
    [
        ("DeLong", "08-uncertainty.html#delong-s-standard-error"),
        ("Mann", "03-counting-pairs.html#ranks-count-the-pairs-faster"),
        ("Tonelli", "02-probability.html#straightening-the-region"),
    ],
)
def test_a_result_opens_its_section_with_the_word_highlighted(
    visit_page, word, section
):
    page_name, anchor = section.split("#")
    with visit_page("book/index.html") as page:
        page.locator(".search-button__button:visible").first.click()
        field = page.locator("dialog[open] input")
        icon = page.locator("dialog[open] .fa-magnifying-glass").bounding_box()
        padding = field.evaluate("f => parseFloat(getComputedStyle(f).paddingLeft)")
        assert icon["x"] + icon["width"] <= field.bounding_box()["x"] + padding
        field.fill(word)
        field.press("Enter")
        top_results = page.locator("ul.search li:nth-child(-n + 4)")
        top_results.locator(f"a[href*='{page_name}'][href$='#{anchor}']").click()
        expect(page.locator(f"#{anchor} > h2")).to_be_in_viewport()
        expect(page.locator(f"#{anchor} .highlighted").first).to_have_text(word)
        assert page.errors == []


def test_excerpts_are_prose_with_true_formulas(visit_page):
    with visit_page("search.html?q=random+threshold") as page:
        expect(page.locator("#search-status")).to_contain_text("best matches")
        text = page.locator("ul.search").inner_text()
    assert "p(1−p)(2AUC−1)+½" in text
    for unexpected_text in ")+12", "Show the", "Contents", "ax.", "import ", "Solution":
        assert unexpected_text not in text


def test_a_less_than_sign_is_preserved_in_an_excerpt(visit_page):
    with visit_page("search.html?q=strict+inequalities") as page:
        expect(page.locator("ul.search")).to_contain_text("P(X<t,Y=0)")


def test_a_query_is_not_parsed_as_html(visit_page):
    with visit_page("search.html?q=<img src=x> threshold") as page:
        expect(page.locator("#search-status")).to_contain_text("best matches")
        assert not page.locator(".bd-search-container img").count()


@pytest.mark.parametrize("query", ["xylophone", "what is it?"])
def test_an_empty_result_links_to_the_glossary_and_the_questions(
    visit_page, parse_built_page, query
):
    with visit_page(f"search.html?q={query}") as page:
        expect(page.locator("#search-status")).to_contain_text("No section matches")
        assert not page.locator("ul.search li").count()
        for link, anchor in zip(
            page.locator("#search-help a").all(),
            ["glossary", "find-your-question"],
            strict=True,
        ):
            expect(link).to_be_in_viewport()
            path, fragment = link.get_attribute("href").split("#")
            assert fragment == anchor and parse_built_page(path).find(id=anchor)
        assert page.errors == []


def test_a_word_that_the_book_lacks_is_named(visit_page):
    with visit_page("search.html?q=xylophone+threshold") as page:
        expect(page.locator("#search-status")).to_contain_text("Not found: xylophone.")


@pytest.mark.parametrize("query", ["bracket vanishes", "cancels the minus sign"])
def test_formulas_in_excerpts_fit_a_phone(visit_page, query):
    with visit_page(f"search.html?q={query}", 320) as page:
        expect(page.locator("#search-status")).to_contain_text("best matches")
        assert max(map(len, page.locator("ul.search").inner_text().split())) > 30
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_displayed_formula_is_separate_from_the_next_word():
    sections = extract_sections(SITE_DIRECTORY / "book/10-precision.html")
    (text,) = (s.text for s in sections if s.anchor == "precision-needs-the-prevalence")
    assert " r=pTPR+(1−p)FPR, precision=((pTPR)/r). Proof." in text


def test_no_result_is_an_empty_heading_or_the_table_of_questions(visit_page):
    with visit_page("search.html?q=exercises+question") as page:
        expect(page.locator("#search-status")).to_contain_text("best matches")
        results = page.locator("ul.search a")
        assert results.count()
        assert not page.locator(
            "ul.search a:is([href$='#exercises'], [href$='#find-your-question'])"
        ).count()
