"""Safari 16.4 cannot be run here, so this looks for the newer features that are easy to slip in."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
NEWER = re.compile(
    r"popover|ontext\.reset\(|\.groupBy\(|withResolvers|fromAsync|checkVisibility|URL\.parse\("
    r"|AbortSignal\.any|requestIdleCallback|\.(union|intersection|difference)\(|\.bytes\(\)"
    r"|light-dark\(|@starting-style|@scope|anchor-name"
)
COMMENT = re.compile(r"/\*.*?\*/|(?<!:)//[^\n]*", re.DOTALL)


def sources(*patterns):
    paths = [path for pattern in patterns for path in CHECKOUT.glob(pattern)]
    assert paths
    return {path: COMMENT.sub("", path.read_text(encoding="utf-8")) for path in paths}


def test_no_newer_feature_is_used():
    texts = sources("static/js/**/*.js", "static/css/**/*.css", "templates/**/*.html")
    assert not {path: found[0] for path, text in texts.items() if (found := NEWER.search(text))}


def test_no_rule_is_nested_in_another():
    for path, text in sources("static/css/**/*.css").items():
        around = []
        for before, brace in re.findall(r"([^{};]*)([{}])", text):
            if brace == "}":
                around.pop()
            else:
                assert all(each.startswith("@") for each in around), f"{path}: {before.strip()}"
                around.append(before.strip())
