"""Check a DOI at the registry, since publishers reject automated requests."""

from sphinx.application import Sphinx


def rewrite_doi_url(app: Sphinx, url: str) -> str:
    return url.replace("https://doi.org/", "https://doi.org/api/handles/")


def setup(app: Sphinx) -> None:
    app.connect("linkcheck-process-uri", rewrite_doi_url)
