#!/usr/bin/python3
"""Writes the Lua and C# declarations, and the layout that tests hold them to, from the public headers.

With --check it changes nothing, and fails if a file is out of date.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pycparser import CParser, c_ast, c_generator  # type: ignore[import]

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Made from the C headers by bindings/generate.py. They have the documentation."
NUMBERS = {
    "void": "void", "char": "byte", "bool": "byte", "float": "float", "double": "double", "size_t": "UIntPtr",
    "uint8_t": "byte", "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong",
    "scree_material": "ushort", "FILE": "void",
}  # fmt: skip
KEYWORDS = {"base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}


def preprocess(header: str) -> str:
    """The declarations alone, without those of the C library."""
    with tempfile.TemporaryDirectory() as empty:
        for name in ("stdbool.h", "stddef.h", "stdint.h", "stdio.h"):
            Path(empty, name).touch()
        command = ["cc", "-E", "-P", "-undef", "-nostdinc", "-I", empty, str(ROOT / "include/scree" / header)]
        return re.sub(r"(?m)^ (?=\S)", "", subprocess.check_output(command, text=True))


def parse(text: str) -> list[c_ast.Node]:
    known = [name for name in NUMBERS if name in ("bool", "FILE") or name.endswith("_t")]
    return list(CParser().parse("".join(f"typedef int {name};" for name in known) + text).ext[len(known) :])


def source_of(node: c_ast.Node) -> str:
    return str(c_generator.CGenerator().visit(node))


def defined(nodes: list[c_ast.Node], kind: type) -> Iterator[c_ast.Node]:
    for node in nodes:
        inner = node.type.type if isinstance(node.type, c_ast.TypeDecl) else node.type
        if isinstance(inner, kind):
            yield inner


def layout(nodes: list[c_ast.Node]) -> str:
    """Asks the C compiler: a line for each struct's size, each field's offset and each constant."""
    facts: list[tuple[str, str]] = []
    for struct in defined(nodes, c_ast.Struct):
        facts += [(f"size {struct.name}", f"sizeof({struct.name})")] if struct.decls else []
        facts += [(f"offset {struct.name} {f.name}", f"offsetof({struct.name}, {f.name})") for f in struct.decls or []]
    for enum in defined(nodes, c_ast.Enum):
        facts += [(f"constant {each.name}", each.name) for each in enum.values.enumerators]
    prints = "".join(f'printf("{label} %ld\\n", (long){value});' for label, value in facts)
    with tempfile.TemporaryDirectory() as folder:
        program = f"#include <scree/scree.h>\n#include <scree/stream.h>\nint main(void) {{{prints}}}"
        command = ["cc", "-xc", "-", "-I", str(ROOT / "include"), "-o", f"{folder}/probe"]
        subprocess.run(command, input=program, text=True, check=True)
        return subprocess.check_output(f"{folder}/probe", text=True)


@dataclass
class CSharp:
    nodes: list[c_ast.Node]
    constants: dict[str, int]

    def name(self, name: str) -> str:
        return f"@{name}" if name in KEYWORDS else name

    def type(self, node: c_ast.Node) -> str:
        if isinstance(node, c_ast.TypeDecl):
            return NUMBERS.get(node.type.names[0], str(node.type.names[0]))
        if isinstance(node.type, c_ast.FuncDecl) or self.type(node.type).endswith("_fn"):
            return "IntPtr"
        return self.type(node.type) + "*"

    def field(self, field: c_ast.Decl) -> list[str]:
        node, count = field.type, 1
        while isinstance(node, c_ast.ArrayDecl):
            size = source_of(node.dim)
            node, count = node.type, count * (self.constants.get(size) or int(size))
        if node is field.type:
            return [f"public {self.type(node)} {self.name(field.name)};"]
        if self.type(node) in NUMBERS.values():
            return [f"public fixed {self.type(node)} {self.name(field.name)}[{count}];"]
        return [f"public {self.type(node)} {field.name}{', '.join([''] + [f'{field.name}_{i}' for i in range(1, count)])};"]

    def parameter(self, parameter: c_ast.Decl) -> str:
        spelt = source_of(parameter)
        if re.fullmatch(r"const char \*\w+", spelt):
            return f"[MarshalAs(UnmanagedType.LPUTF8Str)] string {self.name(parameter.name)}"
        if re.fullmatch(r"bool \w+", spelt):
            return f"[MarshalAs(UnmanagedType.I1)] bool {self.name(parameter.name)}"
        return f"{self.type(parameter.type)} {self.name(parameter.name)}"

    def signature(self, node: c_ast.Node, keywords: str) -> str:
        result = self.type(node.type.type)
        if isinstance(node.type.type, c_ast.TypeDecl) and node.type.type.type.names == ["bool"]:
            keywords, result = f"[return: MarshalAs(UnmanagedType.I1)] {keywords}", "bool"
        parameters = ", ".join(self.parameter(each) for each in node.type.args.params if each.name)
        return f"{keywords} {result} {node.name}({parameters});"

    def types(self) -> Iterator[str]:
        for enum in defined(self.nodes, c_ast.Enum):
            if enum.name:
                members = ", ".join(f"{each.name} = {self.constants[each.name]}" for each in enum.values.enumerators)
                yield f"public enum {enum.name} {{ {members} }}"
        for struct in defined(self.nodes, c_ast.Struct):
            fields = "".join(f"\n        {line}" for field in struct.decls or [] for line in self.field(field))
            yield f"public unsafe struct {struct.name} {{{fields}\n    }}" if fields else f"public struct {struct.name} {{}}"
        for node in self.nodes:
            if isinstance(node, c_ast.Typedef) and isinstance(node.type, c_ast.FuncDecl):
                yield "[UnmanagedFunctionPointer(CallingConvention.Cdecl)] " + self.signature(node, "public unsafe delegate")

    def members(self, core: set[str]) -> Iterator[str]:
        for enum in defined(self.nodes, c_ast.Enum):
            for each in enum.values.enumerators:
                value = f"{enum.name}.{each.name}" if enum.name else self.constants[each.name]
                yield f"public const {enum.name or 'int'} {each.name} = {value};"
        for node in self.nodes:
            if isinstance(node, c_ast.Decl) and isinstance(node.type, c_ast.FuncDecl):
                library = "Core" if node.name in core else "Io"
                yield f"[DllImport({library}, CallingConvention = CallingConvention.Cdecl)]"
                yield self.signature(node, "public static extern")

    def text(self, core: set[str]) -> str:
        types = "".join(f"    {line}\n" for line in self.types())
        members = "".join(f"        {line}\n" for line in self.members(core))
        return (
            f"// {NOTICE}\nusing System;\nusing System.Runtime.InteropServices;\n\nnamespace Scree {{\n{types}\n"
            f"    public static unsafe partial class Native {{\n{members}    }}\n}}\n"
        )


def main() -> int:
    with tempfile.NamedTemporaryFile("w", suffix=".h") as both:
        both.write("".join(f'#include "{ROOT}/include/scree/{name}.h"\n' for name in ("scree", "stream")))
        both.flush()
        text = preprocess(both.name)
    nodes = parse(text)
    facts = layout(nodes)
    constants = {name: int(value) for name, value in re.findall(r"constant (\w+) (-?\d+)", facts)}
    core = {node.name for node in parse(preprocess("scree.h"))}
    wanted = {
        "bindings/layout.txt": facts,
        "bindings/lua/scree_declarations.lua": f"-- {NOTICE}\nreturn [[\n{text.replace('FILE *', 'void *')}]]\n",
        "bindings/csharp/Native.g.cs": CSharp(nodes, constants).text(core),
    }
    # A compiled caller depends on every size and offset. Only the reserved words may move, and only counts and
    # versions may rise.
    kept = [line for line in (ROOT / "bindings/layout.txt").read_text().splitlines() if not re.search(r" reserved |_COUNT |_VERSION ", line)]
    problems = [f"this would break compiled callers: {line}" for line in kept if line not in facts.splitlines()]
    for name, content in wanted.items():
        if sys.argv[1:] != ["--check"] and not problems:
            (ROOT / name).write_text(content)
        elif (ROOT / name).read_text() != content:
            problems.append(f"{name} is out of date")
    print("".join(f"{problem}\n" for problem in problems), end="", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
