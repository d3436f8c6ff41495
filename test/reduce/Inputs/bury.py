"""Prints some 2,000 ops of arithmetic with one of stock MLIR's loops in the middle.

usage: python bury.py SHAPE

branches  `--canonicalize`: a fold loops in blocks that are never entered
straight  `--transform-interpreter`: two patterns undo each other on one op
nested    the same op, in a loop in a function that is called, and kept alive only by a store
"""

import sys

SCRIPT = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.canonicalization
      transform.apply_patterns.vector.lower_masks
      transform.apply_patterns.vector.unroll_from_elements
    } : !transform.any_op
    transform.yield
  }
}"""


def chain(name, start, other, count=1000):
    """Ends with the value %NAME. Every tenth link has a constant."""
    lines, last = [], start
    for i in range(count * 10 // 11):
        operand = other
        if i % 10 == 0:
            operand = f"%{name}c{i}"
            lines.append(f"{operand} = arith.constant {i + 3} : i64")
        op = ["muli", "xori", "addi", "divui"][i % 4]
        lines.append(f"%{name}{i} = arith.{op} {last}, {operand} : i64")
        last = f"%{name}{i}"
    return "\n".join([*lines, f"%{name} = arith.muli {last}, {last} : i64"])


def packing(value):
    return f"""%v = vector.from_elements {value}, %b, %b, {value} : vector<2x2xi64>
%square = arith.muli %v, %v : vector<2x2xi64>
%flat = vector.shape_cast %square : vector<2x2xi64> to vector<4xi64>
%sum = vector.reduction <add>, %flat : vector<4xi64> into i64"""


SHAPES = {
    "branches": f"""func.func @big(%a: i64, %b: i64, %again: i1) -> i64 {{
{chain("x", "%a", "%b")}
%off = arith.constant false
%k = arith.constant 6 : i64
cf.cond_br %again, ^left, ^right
^left:
cf.br ^join(%x : i64)
^right:
cf.br ^join(%b : i64)
^join(%j: i64):
cf.cond_br %off, ^top(%j : i64), ^done
^top(%n: i64):
cf.cond_br %again, ^bump, ^done
^bump:
%m = arith.addi %n, %k : i64
cf.br ^top(%m : i64)
^done:
{chain("y", "%j", "%a")}
return %y : i64
}}""",
    "straight": f"""func.func @big(%a: i64, %b: i64) -> i64 {{
{chain("x", "%a", "%b")}
{packing("%x")}
{chain("y", "%sum", "%x")}
return %y : i64
}}{SCRIPT}""",
    "nested": f"""memref.global @table : memref<8xi64, #gpu.address_space<workgroup>>
func.func private @inner(%a: i64, %b: i64, %n: index) {{
%zero = arith.constant 0 : index
%one = arith.constant 1 : index
%table = memref.get_global @table : memref<8xi64, #gpu.address_space<workgroup>>
scf.for %i = %zero to %n step %one {{
{chain("x", "%a", "%b")}
{packing("%x")}
{chain("y", "%sum", "%x")}
memref.store %y, %table[%i] : memref<8xi64, #gpu.address_space<workgroup>>
}}
return
}}
func.func @outer(%a: i64, %n: index) {{
call @inner(%a, %a, %n) : (i64, i64, index) -> ()
return
}}{SCRIPT}""",
}

print(SHAPES[sys.argv[1]])
