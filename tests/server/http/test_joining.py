import subprocess

import pytest

from server.http.joining import joined_modules, joined_sheets


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.needs("node")
def test_joined_modules_do_what_the_separate_ones_do(tmp_path):
    files = {
        "package.json": '{"type": "module"}',
        "main.js": 'import "./a/first.js";\nimport {\n  count as n,\n} from "./shared.js";\n'
        'const own = "main";\nconsole.log(own, n());\n',
        "a/first.js": 'import { count } from "../shared.js";\nconst own = "first";\n'
        'console.log(own, count(), String(import.meta.url));\nimport("./late.js");\n',
        "a/late.js": 'console.log("late");\n',
        "shared.js": "let calls = 0;\nexport const count = () => ++calls;\n",
    }
    write(tmp_path, files)
    (tmp_path / "joined.js").write_text(joined_modules(tmp_path / "main.js"))
    separate = subprocess.check_output(["node", "main.js"], cwd=tmp_path, text=True)
    (tmp_path / "shared.js").unlink()
    assert separate.endswith("a/first.js\nmain 2\nlate\n")
    assert subprocess.check_output(["node", "joined.js"], cwd=tmp_path, text=True) == separate


@pytest.mark.parametrize("line", ["export default 1;", "export let n;", 'import * as a from "a";'])
def test_a_form_that_cannot_be_joined_is_named(tmp_path, line):
    write(tmp_path, {"main.js": f"{line}\n"})
    with pytest.raises(ValueError, match=r"main\.js: only named imports"):
        joined_modules(tmp_path / "main.js")


def test_sheets_are_joined_in_order(tmp_path):
    write(
        tmp_path, {"all.css": '@import "b/b.css";\n@import "a.css";', "a.css": "a", "b/b.css": "b"}
    )
    assert joined_sheets(tmp_path / "all.css") == "b\na"
