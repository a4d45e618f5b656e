"""The source is written out plainly. These are the shortcuts that a new reader has to read twice."""

import ast
import re

import pytest

from tests.support import ROOT

SOURCES = sorted((ROOT / "cardcli").rglob("*.py"))


def is_truth(node):
    if isinstance(node, ast.Compare):
        return True
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.Not)
    if isinstance(node, ast.Call):
        return ast.unparse(node.func) == "bool"
    if isinstance(node, ast.Name | ast.Attribute):
        last_name = ast.unparse(node).rpartition(".")[2]
        return re.match("_?(is|has|can)_", last_name) is not None
    return False


def is_words(node):
    if isinstance(node, ast.List):
        return any(is_words(item) for item in node.elts)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return re.search("[A-Za-z]{2}", node.value) is not None
    return isinstance(node, ast.JoinedStr)


def multiplies_by_a_truth(node):
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Mult):
        return False
    return any(is_truth(side) or is_words(side) for side in (node.left, node.right))


def loops_over_a_conditional(node):
    return isinstance(node, ast.For | ast.comprehension) and isinstance(node.iter, ast.IfExp)


def unpacks_a_conditional(node):
    if isinstance(node, ast.Starred):
        return isinstance(node.value, ast.IfExp)
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return any(key is None and isinstance(value, ast.IfExp) for key, value in pairs)
    return False


def assigns_several_things(node):
    if not isinstance(node, ast.Assign):
        return False
    if len(node.targets) > 1:
        return True
    return isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple)


def assigns_inside_an_expression(node):
    """An assignment with := may be the whole test of an if or a while, or the left side of its comparison."""
    allowed = None
    if isinstance(node, ast.If | ast.While):
        allowed = node.test
    if isinstance(node, ast.Compare):
        allowed = node.left
    return any(isinstance(child, ast.NamedExpr) and child is not allowed for child in ast.iter_child_nodes(node))


def nests_conditionals(node):
    if not isinstance(node, ast.IfExp):
        return False
    return any(isinstance(inner, ast.IfExp) and inner is not node for inner in ast.walk(node))


def uses_a_conditional_as_a_statement(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.IfExp | ast.BoolOp)


def chooses_inside_an_f_string(node):
    if not isinstance(node, ast.FormattedValue):
        return False
    return any(isinstance(inner, ast.IfExp | ast.BoolOp) for inner in ast.walk(node))


def rounds_up_by_negating(node):
    if not isinstance(node, ast.UnaryOp) or not isinstance(node.operand, ast.BinOp):
        return False
    return isinstance(node.operand.op, ast.FloorDiv) and isinstance(node.operand.left, ast.UnaryOp)


SHORTCUTS = [
    multiplies_by_a_truth,
    loops_over_a_conditional,
    unpacks_a_conditional,
    assigns_several_things,
    assigns_inside_an_expression,
    nests_conditionals,
    uses_a_conditional_as_a_statement,
    chooses_inside_an_f_string,
    rounds_up_by_negating,
]


def shortcuts_in(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        for shortcut in SHORTCUTS:
            if shortcut(node):
                line = node.iter.lineno if isinstance(node, ast.comprehension) else node.lineno
                found.append((line, shortcut.__name__))
    return sorted(found)


def test_the_source_takes_no_shortcut():
    found = {str(path.relative_to(ROOT)): shortcuts_in(path.read_text("utf-8")) for path in SOURCES}
    assert {path: shortcuts for path, shortcuts in found.items() if shortcuts} == {}


@pytest.mark.parametrize(
    ("source", "shortcut"),
    [
        ('text = "Gone." + " The seat is kept." * seated', multiplies_by_a_truth),
        ("for job in jobs if is_open else (): pass", loops_over_a_conditional),
        ("lines = [first, *([second] if second else [])]", unpacks_a_conditional),
        ("holder, name = 1, ''", assigns_several_things),
        ("begin(match := deal())", assigns_inside_an_expression),
        ("gain = 1 if won else 0 if drawn else -1", nests_conditionals),
        ("tell(news) if is_text else see(news)", uses_a_conditional_as_a_statement),
        ("text = f'game{str() if one else plural}'", chooses_inside_an_f_string),
        ("rows = -(-boxes // across)", rounds_up_by_negating),
    ],
)
def test_each_shortcut_is_noticed(source, shortcut):
    assert shortcuts_in(source) == [(1, shortcut.__name__)]
