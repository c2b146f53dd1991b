"""Add the links to the repository and to Binder to each page's header."""

import os

from sphinx.application import Sphinx
from sphinx.config import Config


def configure_repository(app: Sphinx, config: Config) -> None:
    if repository := os.environ.get("GITHUB_REPOSITORY"):
        config["html_theme_options"].update(
            repository_url=f"{os.environ['GITHUB_SERVER_URL']}/{repository}",
            repository_branch=os.environ["GITHUB_REF_NAME"],
            use_repository_button=True,
            use_issues_button=True,
            launch_buttons={
                "binderhub_url": "https://mybinder.org",
                "notebook_interface": "jupyterlab",
            },
        )


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure_repository)
