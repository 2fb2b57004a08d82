"""The kinds of HTML element, and what a tag looks like."""

import re
from functools import cache

VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
VERBATIM = frozenset("script style pre textarea svg math".split())
BLOCK = frozenset(
    """address article aside audio blockquote canvas caption center col colgroup dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr iframe legend li link main menu nav noscript object ol
    p section source summary table tbody td template tfoot th thead tr track ul video""".split()
)
_INLINE = frozenset(
    """a abbr b bdi bdo big button cite code data datalist del dfn em font i ins kbd label map mark meter optgroup
    option output picture progress q rp rt ruby s samp select small span strike strong sub sup time tt u
    var""".split()
)
KNOWN = VOID | VERBATIM | BLOCK | _INLINE

ATTRIBUTE = r"""([^\s"'<>/=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s<>]++)))?"""


@cache
def tag_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"<(?P<closing>/?)(?P<name>[a-zA-Z][\w:-]*+)(?=[\s/>])(?P<attributes>(?:[\s/]*+{ATTRIBUTE})*+)[\s/]*+>"
    )
