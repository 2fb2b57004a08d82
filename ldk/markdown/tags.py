"""The kinds of HTML element, and what a tag looks like."""

import re
from functools import cache

from ldk.markdown.words import words

VOID = words("area base br col embed hr img input link meta param source track wbr")
VERBATIM = words("script style pre textarea svg math")
BLOCK = words("""
    address article aside audio blockquote canvas caption center col colgroup dd details dialog div dl
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr iframe legend li link main
    menu nav noscript object ol p section source summary table tbody td template tfoot th thead tr track
    ul video
""")
_INLINE = words("""
    a abbr b bdi bdo big button cite code data datalist del dfn em font i ins kbd label map mark meter
    optgroup option output picture progress q rp rt ruby s samp select small span strike strong sub sup
    time tt u var
""")
KNOWN = VOID | VERBATIM | BLOCK | _INLINE

ATTRIBUTE = r"""([^\s"'<>/=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s<>]++)))?"""


@cache
def tag_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"<(?P<closing>/?)(?P<name>[a-zA-Z][\w:-]*+)(?=[\s/>])"
        rf"(?P<attributes>(?:[\s/]*+{ATTRIBUTE})*+)[\s/]*+>"
    )
