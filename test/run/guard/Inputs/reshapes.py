"""Prints convert(concatenate(reshape, reshape)) for all small shapes and dimensions."""

from itertools import product
from math import prod


def tensor(sizes, element="f32"):
    return "tensor<" + "".join(f"{size}x" for size in sizes) + element + ">"


shapes = [sizes for rank in range(4) for sizes in product((1, 2, 3), repeat=rank)]
pairs = [(a, b) for a in shapes for b in shapes if a != b and prod(a) == prod(b) <= 6]
for number, (source, part) in enumerate(pairs):
    for dim in range(len(part)):
        whole = [size * 2 if i == dim else size for i, size in enumerate(part)]
        a, b, c, d = tensor(source), tensor(part), tensor(whole), tensor(whole, "f16")
        print(f"""func.func @f{number}_{dim}(%x: {a}, %y: {a}) -> {d} {{
  %0 = stablehlo.reshape %x : ({a}) -> {b}
  %1 = stablehlo.reshape %y : ({a}) -> {b}
  %2 = stablehlo.concatenate %0, %1, dim = {dim} : ({b}, {b}) -> {c}
  %3 = stablehlo.convert %2 : ({c}) -> {d}
  return %3 : {d}
}}""")
