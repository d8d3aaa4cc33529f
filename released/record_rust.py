"""Prints `program.rs`: Rust that uses all that the reference of `turnwright` shows, from rustdoc's JSON in a folder."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

Json = Any
DefinedAt = tuple[str, ...]

HEADER = """// Written by `record_rust.py`. It uses each public item of the release as the release declared it."""
PROMISED_AUTO_TRAITS = {"Send", "Sync", "Unpin", "UnwindSafe", "RefUnwindSafe"}
# Where a library exports an item, if that is not its top module.
EXPORTED_AS = {"AtomicBool": "std::sync::atomic::AtomicBool", "RawValue": "serde_json::value::RawValue"}


class UnnameableError(Exception):
    """A type that the crate doesn't export, so that no caller can have written it."""


@dataclass
class Printer:
    """Writes the types of one crate's JSON as a caller of `turnwright` would."""

    crate: Json
    exported: dict[DefinedAt, str]
    # What `Self`, type parameters and lifetimes stand for. `'_` is any lifetime that was left out.
    names: dict[str, str] = field(default_factory=dict)

    def type(self, node: Json) -> str:
        ((kind, it),) = node.items()
        match kind:
            case "primitive" | "generic":
                return self.name(it)
            case "resolved_path":
                return self.path(it)
            case "borrowed_ref":
                lifetime = self.name(it["lifetime"] or "'_").replace("'_", "")
                return f"&{lifetime} {'mut ' * it['is_mutable']}{self.type(it['type'])}"
            case "tuple":
                return f"({''.join(self.type(part) + ',' for part in it)})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(it)}"
            case "dyn_trait":
                return f"dyn {' + '.join(self.path(bound['trait']) for bound in it['traits'])}"
        raise NotImplementedError(kind)

    def name(self, name: str) -> str:
        return self.names.get(name, name)

    def bounds(self, bounds: Json) -> str:
        traits = [self.path(bound["trait_bound"]["trait"]) for bound in bounds if "trait_bound" in bound]
        return " + ".join(traits + [self.name(bound["outlives"]) for bound in bounds if "outlives" in bound])

    def path(self, path: Json, more: tuple[str, ...] = ()) -> str:
        defined = tuple(self.crate["paths"].get(str(path["id"]), {"path": ["turnwright"]})["path"])
        library, last = defined[0], defined[-1]
        if library.startswith("turnwright"):
            if defined not in self.exported:
                raise UnnameableError(path["path"])
            name = self.exported[defined]
        elif library in ("core", "alloc", "std"):
            name = EXPORTED_AS.get(last, f"std::{defined[1]}::{last}")
        else:
            name = EXPORTED_AS.get(last, f"{library.removesuffix('_core')}::{last}")
        arguments = path["args"] or {}
        if call := arguments.get("parenthesized"):
            inner = Printer(self.crate, self.exported, {**self.names, "'_": "'_"})
            output = f" -> {inner.type(call['output'])}" if call["output"] else ""
            return f"{name}({', '.join(map(inner.type, call['inputs']))}){output}"
        angled = arguments.get("angle_bracketed", {"args": [], "constraints": []})
        parts = [self.type(it["type"]) if "type" in it else self.name(it["lifetime"]) for it in angled["args"]]
        parts += [f"{it['name']} = {self.type(it['binding']['equality']['type'])}" for it in angled["constraints"]]
        return f"{name}<{', '.join([*parts, *more])}>" if parts or more else name

    def type_or_any(self, node: Json) -> str:
        try:
            return self.type(node)
        except UnnameableError:
            return "_"

    def items(self, ids: list[int | None]) -> list[Json]:
        return [self.crate["index"][str(it)] for it in ids if str(it) in self.crate["index"]]

    def instantiated(self, generics: Json) -> "Printer":
        """A printer for which every lifetime is `'static` and every type parameter is text or a number."""
        concrete = {"'_": "'static"}
        for it in generics["params"]:
            is_text = '"Into"' in json.dumps(it)
            concrete[it["name"]] = (
                "'static" if "lifetime" in it["kind"] else "String" if is_text else "turnwright::Number"
            )
        return Printer(self.crate, self.exported, {**self.names, **concrete})


def call(printer: Printer, path: str, function: Json) -> str:
    """A function with the released signature, which hands its arguments to today's."""
    inputs, output = function["sig"]["inputs"], function["sig"]["output"]
    generics = [it for it in function["generics"]["params"] if not it["kind"].get("type", {}).get("is_synthetic")]
    bounds = {it["name"]: printer.bounds(it["kind"].get("type", {}).get("bounds", [])) for it in generics}
    for predicate in function["generics"]["where_predicates"]:
        bounds[printer.type(predicate["bound_predicate"]["type"])] = printer.bounds(
            predicate["bound_predicate"]["bounds"]
        )
    # A method's result borrows from `self`, which a plain function has to spell out.
    borrows = bool(inputs) and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]
    of_self = Printer(printer.crate, printer.exported, {**printer.names, "'_": "'this"}) if borrows else printer
    types = [(printer if at else of_self).type(node) for at, (_, node) in enumerate(inputs)]
    names = [name if name.isidentifier() and name != "_" else f"it_{at}" for at, (name, _) in enumerate(inputs)]
    names = ["this" if name == "self" else name for name in names]
    signature = f"({', '.join(f'{name}: {of}' for name, of in zip(names, types, strict=True))})"
    try:
        signature, end = signature + (f" -> {of_self.type(output)}" if output else ""), ""
    except UnnameableError:
        end = ";"
    lifetimes = sorted(set(re.findall(r"'\w+", signature + " ".join(bounds.values()))) - {"'_", "'static"})
    declared = ", ".join(lifetimes + [f"{name}: {bound}" for name, bound in bounds.items() if name[0] != "'"])
    return f"fn {path.split('::')[-1]}<{declared}>{signature} {{ {path}({', '.join(names)}){end} }}"


def pattern(printer: Printer, path: str, item: Json, shape: Json) -> str:
    """A match arm that checks the type of each field. It has `..` only if the release made callers write one."""
    ((kind, it),) = (shape if isinstance(shape, dict) else {"unit": []}).items()
    ids = it["fields"] if isinstance(it, dict) else it
    fields = printer.items(ids)
    is_open = "non_exhaustive" in item["attrs"] or len(fields) < len(ids)
    is_open = is_open or (isinstance(it, dict) and it["has_stripped_fields"])
    names = [f"field_{it['name']}" if kind == "tuple" else it["name"] for it in fields]
    bound = [f"{it['name']}: {name}" if kind == "tuple" else name for it, name in zip(fields, names, strict=True)]
    types = [printer.type_or_any(it["inner"]["struct_field"]) for it in fields]
    checks = "".join(f"let _: {of} = {name};" for name, of in zip(names, types, strict=True))
    return f"{path} {{ {', '.join(bound + ['..'] * is_open)} }} => {{ {checks} }}"


def data_type(printer: Printer, path: str, item: Json) -> Iterator[str]:
    ((kind, it),) = item["inner"].items()
    concrete = printer.instantiated(it["generics"])
    own = f"{path}<{', '.join(concrete.name(param['name']) for param in it['generics']['params'])}>"
    if kind == "enum":
        variants = printer.items(it["variants"])
        arms = [pattern(concrete, f"{path}::{v['name']}", v, v["inner"]["variant"]["kind"]) for v in variants]
        arms += ["_ => {}"] * ("non_exhaustive" in item["attrs"] or it["has_stripped_variants"])
    else:
        arms = [pattern(concrete, path, item, it["kind"])]
    if "let _" in arms[0] or kind == "enum":
        yield f"fn shape(it: {own}) {{ match it {{ {' '.join(arms)} }} }}"
    traits = []
    for block in (block["inner"]["impl"] for block in printer.items(it["impls"])):
        if block["trait"] is None:
            yield from members(printer, path, block)
        elif not block["blanket_impl"] and not block["is_negative"]:
            traits += implementation(printer, block)
    bounds = (f"{of}: {' + '.join(it[1] for it in group)}" for of, group in groupby(sorted(traits), lambda it: it[0]))
    yield f"fn traits() where {', '.join(bounds)} {{}}"
    takes_update = kind == "struct" and "let _" in arms[0] and "non_exhaustive" not in item["attrs"]
    if takes_update and any(bound.endswith("::Default") for _, bound in traits):
        yield f"fn literal() -> {own} {{ {path} {{ ..Default::default() }} }}"


def members(printer: Printer, path: str, block: Json) -> Iterator[str]:
    types = {it["name"]: "turnwright::Number" for it in block["generics"]["params"] if "type" in it["kind"]}
    inner = Printer(printer.crate, printer.exported, types)
    inner.names["Self"] = inner.type(block["for"])
    for member in printer.items(block["items"]):
        yield from uses(inner, f"{path}::{member['name']}", member)


def implementation(printer: Printer, block: Json) -> list[tuple[str, str]]:
    """A bound with no parameters, which the compiler checks where it stands."""
    name, concrete = block["trait"]["path"].split("::")[-1], printer.instantiated(block["generics"])
    if name == "StructuralPartialEq" or (block["is_synthetic"] and name not in PROMISED_AUTO_TRAITS):
        return []
    try:
        concrete.names["Self"] = concrete.type(block["for"])
        types = {it["name"]: it["inner"].get("assoc_type") for it in printer.items(block["items"])}
        more = tuple(f"{name} = {concrete.type(it['type'])}" for name, it in types.items() if it)
        return [(concrete.names["Self"], concrete.path(block["trait"], more))]
    except (UnnameableError, NotImplementedError):
        return []


def uses(printer: Printer, path: str, item: Json) -> Iterator[str]:
    ((kind, it),) = item["inner"].items()
    match kind:
        case "struct" | "enum":
            yield from data_type(printer, path, item)
        case "function":
            try:
                yield call(printer, path, it)
            except UnnameableError:
                yield f"fn {item['name']}() {{ let _ = {path}; }}"
        case "constant" | "assoc_const":
            yield f"const {item['name']}: {printer.type(it['type'])} = {path};"
        case "type_alias":
            concrete = printer.instantiated(it["generics"])
            needed = [concrete.name(param["name"]) for param in it["generics"]["params"]]
            yield f"fn alias(it: {path}<{', '.join(needed)}>) -> {concrete.type(it['type'])} {{ it }}"
        case "trait":
            required = [it for it in printer.items(it["items"]) if not it["inner"]["function"]["has_body"]]
            yield f"struct Own; impl {path} for Own {{ {' '.join(method(printer, it) for it in required)} }}"
            yield f"fn object(it: &Own) -> &dyn {path} {{ it }}"
        case _:
            raise NotImplementedError(kind)


def method(printer: Printer, item: Json) -> str:
    signature = item["inner"]["function"]["sig"]
    inputs = [f"{'self' if name == 'self' else '_'}: {printer.type(node)}" for name, node in signature["inputs"]]
    return f"fn {item['name']}({', '.join(inputs)}) -> {printer.type(signature['output'])} {{ unreachable!() }}"


def exports(crates: dict[str, Json], crate: Json, module: Json, path: str) -> Iterator[tuple[str, Json, Json]]:
    """Each public item, with its path and its crate. A re-export is followed into the crate that defines it."""
    for item in (crate["index"][str(it)] for it in module["inner"]["module"]["items"]):
        home, found, name = crate, item, item["name"]
        if use := item["inner"].get("use"):
            name, defined = use["name"], crate["paths"][str(use["id"])]
            home = crates[defined["path"][0]]
            own = (
                it for it, at in home["paths"].items() if (at["path"], at["kind"]) == (defined["path"], defined["kind"])
            )
            found = home["index"][next(own)]
        if "module" in found["inner"]:
            yield from exports(crates, home, found, f"{path}::{name}")
        else:
            yield f"{path}::{name}", home, found


def main(folder: Path) -> None:
    crates = {file.stem: json.loads(file.read_text()) for file in folder.glob("turnwright*.json")}
    top = crates["turnwright"]
    public = sorted(exports(crates, top, top["index"][str(top["root"])], "turnwright"), key=lambda it: it[0])
    exported = {tuple(crate["paths"][str(item["id"])]["path"]): path for path, crate, item in public}
    print(HEADER)
    for path, crate, item in public:
        body = "\n".join(uses(Printer(crate, exported), path, item))
        print(f"\nmod {path.removeprefix('turnwright::').replace('::', '_')} {{\n{shorten(body)}\n}}")


def shorten(code: str) -> str:
    """Drops what the prelude makes needless."""
    prelude = "String|Vec|Option|Box|Clone|Copy|Default|PartialEq|Eq|PartialOrd|Ord|Send|Sync|Unpin|From|Into|AsRef"
    code = re.sub(rf"std::\w+::({prelude}|Iterator|IntoIterator|FromIterator|Fn|FnMut|FnOnce)\b", r"\1", code)
    return code.replace("<>", "")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
