from tools.site.extension.header_buttons import configure_repository


def test_the_repository_url_comes_from_the_workflow(monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "owner/name")
    monkeypatch.setenv("GITHUB_REF_NAME", "main")
    options = {}
    configure_repository(None, {"html_theme_options": options})
    assert options["repository_url"] == "https://github.com/owner/name"
