"""Joins the page's modules as they are served. Fetching 80 took half of the first draw.

It knows only the forms that the page uses: `import { a, b } from "./x.js"`, `export` before a
constant, class or function, and `import()` in main.js. There may be no cycles.
"""

import posixpath
import re
from collections.abc import Callable, Collection
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function\*?|async function) (\w+))", re.MULTILINE)
_MARK = re.compile(r"^export \{\};", re.MULTILINE)
_SHARED = "const $modules = (globalThis.hexsideModules ??= {});\n"


class Bundler:
    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read

    def needed(self, entry: str) -> list[str]:
        """A module and all that it imports, each after those that it needs."""
        graph: dict[str, list[str]] = {}
        found = [entry]
        for path in found:
            graph[path] = [beside(path, name) for _, name in _IMPORT.findall(self._read(path))]
            found += [other for other in graph[path] if other not in found]
        return list(TopologicalSorter(graph).static_order())

    def bundle(self, entry: str, loaded: Collection[str] = ()) -> str:
        """One module with the entry's exports. A module that is in two bundles runs once."""
        parts = [self._enclosed(path) for path in self.needed(entry) if path not in loaded]
        exports = f'export const {{ {self._exports(entry)} }} = $modules["{entry}"];\n'
        return _SHARED + "".join(parts) + exports

    def _enclosed(self, path: str) -> str:
        def take(line: re.Match[str]) -> str:
            return f'const {line[1].replace(" as ", ": ")} = $modules["{beside(path, line[2])}"];'

        body = _MARK.sub("", _EXPORT.sub(r"\1", _IMPORT.sub(take, self._read(path))))
        return (
            f'$modules["{path}"] ??= (() => {{\n{body}return {{ {self._exports(path)} }};\n}})();\n'
        )

    def _exports(self, path: str) -> str:
        return ", ".join(name for _, name in _EXPORT.findall(self._read(path)))


def beside(module: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
