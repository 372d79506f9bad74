"""Markdown as GitHub reads it: CommonMark with tables, struck-out text, footnotes, task lists and front matter."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs.documents.blocks import Block
from wsdapps.inputs.documents.markup import html_blocks

DEEPEST = 100  # the parser leaves out whatever is nested deeper
NARROWEST_WRAP = 60  # characters; shorter lines were broken on purpose


def markdown_blocks(text: str, name: str) -> list[Block]:
    parser = MarkdownIt("js-default", {"html": True, "maxNesting": DEEPEST})
    parser.use(footnote_plugin).use(front_matter_plugin).use(tasklists_plugin)
    parser.core.ruler.push("verse", _keep_short_lines)
    found: dict[str, object] = {}
    tokens = parser.parse(text, found)
    if any(token.level >= DEEPEST - 1 for token in tokens):
        raise WsdappsError(f"{name} nests lists or quotations too deep to read; flatten them.")
    return html_blocks(parser.renderer.render(tokens, parser.options, found))


def _keep_short_lines(state: StateCore) -> None:
    """Markdown joins a paragraph's lines, but people who type a poem expect to get them back."""
    for token in state.tokens:
        if max(map(len, token.content.split("\n"))) < NARROWEST_WRAP:
            for child in token.children or ():
                if child.type == "softbreak":
                    child.type = "hardbreak"
