"""Web addresses, and keeping the passwords and tokens in them out of files and messages."""

import re
from urllib.parse import urlsplit

_ADDRESS = re.compile(
    r"""
    (?P<scheme> \w+:// )
    (?: [^/\s]*@                    # a user and password
      | [^/\s:]+:(?!\d+/)\S*@       # the same, where the password has a slash
    )?
    (?P<place> [^\s?\#'"]* )
    (?: [?\#] [^\s'"]* )?           # a query, which may hold a token
    """,
    re.VERBOSE,
)


def public(text: str) -> str:
    """`text` with every address in it cut down to its scheme, host and path."""
    return _ADDRESS.sub(r"\g<scheme>\g<place>", text)


def below(folder: str, path: str) -> str:
    """The address of `path` in `folder`, with the same password and query."""
    parts = urlsplit(folder)
    return parts._replace(path=f"{parts.path.rstrip('/')}/{path}").geturl()


def file_name(url: str) -> str:
    """A safe name for the file at `url`."""
    last_part = re.split(r"[/\\]", urlsplit(public(url)).path.rstrip("/"))[-1]
    return re.sub(r"[^\w.-]", "_", last_part).strip(".") or "download"
