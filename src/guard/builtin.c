// The list of built-in guards. builtin_match.c has their shapes.
#include "guard/shape.h"

// clang-format off
static const char convertsAStackSource[] =
    "    Operation *concat = root->getOperand(0).getDefiningOp();\n"
    "    auto is = [](Operation *o, StringRef name) { return o && o->getName().getStringRef() == name; };\n"
    "    auto insertsDim = [&](Value v) {\n"
    "      Operation *o = v.getDefiningOp();\n"
    "      if (!is(o, \"stablehlo.reshape\") && !is(o, \"stablehlo.broadcast_in_dim\"))\n"
    "        return false;\n"
    "      auto in = cast<ShapedType>(o->getOperand(0).getType()), out = cast<ShapedType>(v.getType());\n"
    "      int64_t dim = concat->getAttrOfType<IntegerAttr>(\"dimension\").getInt(), next = 0;\n"
    "      bool inserts = false;\n"
    "      if (auto dims = o->getAttrOfType<DenseI64ArrayAttr>(\"broadcast_dimensions\")) {\n"
    "        auto wide = llvm::make_filter_range(dims.asArrayRef(), [&](int64_t d) { return out.getDimSize(d) != 1; });\n"
    "        return in.hasStaticShape() && in.getNumElements() == out.getNumElements() && out.getDimSize(dim) == 1 &&\n"
    "               !llvm::is_contained(dims.asArrayRef(), dim) && llvm::is_sorted(llvm::to_vector(wide));\n"
    "      }\n"
    "      for (auto [i, size] : llvm::enumerate(out.getShape())) {\n"
    "        if (next < in.getRank() && in.getDimSize(next) == size)\n"
    "          ++next;\n"
    "        else if (size == 1)\n"
    "          inserts |= int64_t(i) == dim;\n"
    "        else\n"
    "          return false;\n"
    "      }\n"
    "      return inserts && next == in.getRank();\n"
    "    };\n"
    "    if (is(concat, \"stablehlo.concatenate\") && llvm::all_of(concat->getOperands(), insertsDim))\n";
// clang-format on

static const FpBuiltin builtins[] = {{
    .id = FpBuiltinConvertConcat,
    .name = "convert-concat",
    .pattern = "ConvertConcat",
    .source = convertsAStackSource,
}};

const FpBuiltin *fpBuiltinAt(size_t index) {
  return index < FP_LENGTH(builtins) ? &builtins[index] : NULL;
}

const FpBuiltin *fpBuiltinFind(const char *name) {
  for (size_t i = 0; i < FP_LENGTH(builtins); ++i)
    if (fpEqual(builtins[i].name, name))
      return &builtins[i];
  return NULL;
}
