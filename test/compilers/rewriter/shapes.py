"""Prints an input for one of the test compiler's patterns. usage: shapes.py SHAPE [SIZE]"""

import sys

shape, size = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1000
UNARY = ": (i32) -> i32"


def function(*lines):
    return "\n".join(["func.func @main(%v0: i32) {", *lines, "return", "}"])


def links(name="v", count=size):
    return [f'%{name}{i + 1} = "t.link"(%{name}{i}) {UNARY}' for i in range(count)]


def constant(name, n):
    return f'%{name} = "t.constant"() {{n = {n}}} : () -> i32'


def declarations(attributes):
    return "".join(
        f"\nfunc.func private @f{i}() attributes {{{attributes(i)}}}" for i in range(size)
    )


PEEL = '"t.peel"(%k, %end) : (i32, i32) -> ()'
SHAPES = {
    "peel": lambda: function(constant("k", 0), constant("end", size), PEEL),
    "peel-through-cast": lambda: function(
        constant("c", 0), constant("end", size), f'%k = "t.cast"(%c) {UNARY}', PEEL
    ),
    "call-chain": lambda: (
        function('"t.inlineCall"() {callee = @f0} : () -> ()')
        + declarations(lambda i: f"t.next = @f{i + 1}" if i + 1 < size else "")
    ),
    "specialise": lambda: (
        function('"t.specialise"() {callee = @f} : () -> ()')
        + f"\nfunc.func private @f() attributes {{t.n = {size}}}"
    ),
    "count-outside": lambda: (
        f"module attributes {{t.n = {size}}} {{" + function('"t.countOutside"() : () -> ()') + "}"
    ),
    "eat-functions": lambda: function('"t.eatFunction"() : () -> ()') + declarations(lambda _: ""),
    "climb": lambda: function(
        *links(),
        f'%w0 = "t.other"(%v0) {UNARY}',
        *links("w", size + 5),
        f'"t.climb"(%v{size}, %w{size + 5}) : (i32, i32) -> ()',
        f'"t.keep"(%v{size}) : (i32) -> ()',
    ),
    "descend": lambda: function(*links(), '"t.descend"(%v0) : (i32) -> ()'),
    "branches": lambda: function(
        '"t.followBranch"()[^b0] : () -> ()',
        *(f'^b{i}: "t.br"()[^b{i + 1}] : () -> ()' for i in range(size)),
        f"^b{size}:",
    ),
    "nests": lambda: function(
        '"t.shell"() ({' * size,
        '"t.hoist"() : () -> ()',
        '"t.end"() : () -> ()}) : () -> ()' * size,
    ),
    "many-claims": lambda: function(*['"t.claimSuccess"() : () -> ()'] * size),
    # A loop among many idle ops, or the same loop in many functions.
    "buried": lambda: function(*links(), f'%r = "t.renew"(%v{size}) {UNARY}'),
    "outlining-functions": lambda: (
        "\n".join(function('"t.outline"() : () -> ()').replace("@main", f"@f{i}") for i in range(3))
        + declarations(lambda _: "").replace("@f", "@idle")
    ),
    "functions": lambda: "\n".join(
        function('"t.renew"() : () -> ()').replace("@main", f"@f{i}") for i in range(size)
    ),
}
print(SHAPES[shape]() if shape in SHAPES else function(f'"t.{shape}"() {{n = 0}} : () -> ()'))
