"""Patches to the theme fail if they match nothing, so an upgrade cannot disable one."""

import re
from collections.abc import Sized

from sphinx.errors import ThemeError


def require_matches[T: Sized](matches: T, description: str) -> T:
    if not len(matches):
        raise ThemeError(
            f"Found no {description}. The theme has changed: update or remove the "
            "patch in tools/site/extension."
        )
    return matches


def remove_pattern(pattern: str, html: str) -> str:
    require_matches(re.findall(pattern, html), f"markup that matches {pattern!r}")
    return re.sub(pattern, "", html)
