// Reading IR that may belong to another build of MLIR.
//
// Inside a prebuilt compiler only those C API calls are safe that do plain
// pointer arithmetic: the getters for an op's name, location, block, parent,
// operands, results, successors and number of regions; for a value's type,
// owner, number and uses; mlirIdentifierStr; and the getters of an attribute
// whose kind is already known. Everything else goes through FpIrGetters. Calls
// that test a TypeID (mlirTypeIsA..., mlirAttributeIsA...) give wrong answers
// there.
#ifndef FP_IR_READER_H
#define FP_IR_READER_H

#include "finding/finding.h"
#include "support/map.h"

#include <mlir-c/IR.h>

#include <string.h>

typedef enum FpAttributeKind {
  FpAttributeOther,
  FpAttributeString,
  FpAttributeSymbolRef,
  FpAttributeArray,
  FpAttributeDictionary,
  /// Dense or sparse elements, or a resource: it may print as megabytes.
  FpAttributeElements,
  FpAttributeFileLocation,
} FpAttributeKind;

/// A type or an attribute.
typedef struct FpPart {
  const void *ptr;
  bool isType;
} FpPart;
typedef void FpPartVisitor(const void *part, bool isType, void *user);

typedef struct FpIrGetters FpIrGetters;

/// What depends on the build of MLIR. Lists end with a null handle.
struct FpIrGetters {
  MlirRegion (*region)(const FpIrGetters *, MlirOperation, intptr_t);
  MlirBlock (*firstBlock)(const FpIrGetters *, MlirRegion);
  MlirBlock (*nextBlock)(const FpIrGetters *, MlirBlock);
  MlirOperation (*firstOp)(const FpIrGetters *, MlirBlock);
  MlirOperation (*nextOp)(const FpIrGetters *, MlirOperation);
  intptr_t (*argumentCount)(const FpIrGetters *, MlirBlock);
  MlirValue (*argument)(const FpIrGetters *, MlirBlock, intptr_t);
  /// The dictionary that the op stores, without properties. Cheap.
  MlirAttribute (*storedAttributes)(const FpIrGetters *, MlirOperation);
  /// Operation::hashProperties.
  uint64_t (*hashProperties)(const FpIrGetters *, MlirOperation);
  /// Whether the property of that name is an attribute, and not a native one.
  bool (*isInherent)(const FpIrGetters *, MlirOperation, MlirStringRef);
  /// Properties as an attribute, native ones included. Null if it has none.
  /// It interns a dictionary, which is slow.
  MlirAttribute (*properties)(const FpIrGetters *, MlirOperation);
  FpAttributeKind (*attributeKind)(const FpIrGetters *, MlirAttribute);
  /// The string attribute at the root of a symbol reference.
  MlirAttribute (*symbolRoot)(const FpIrGetters *, MlirAttribute);
  /// The `index`th location inside a fused, named, opaque or call-site
  /// location, as an attribute. Null past the last.
  MlirAttribute (*innerLocation)(const FpIrGetters *, MlirAttribute, intptr_t);
  /// Visits the types and attributes that `whole` is directly made of.
  void (*visitParts)(const FpIrGetters *, FpPart whole, FpPartVisitor *,
                     void *user);
  void (*printType)(const FpIrGetters *, MlirType, FpText *);
  void (*printAttribute)(const FpIrGetters *, MlirAttribute, FpText *);
};

/// Getters, and a memory of what was printed through them. Serves one thread
/// and one context. Start with `(FpReader){.getters = getters}`.
typedef struct FpReader {
  const FpIrGetters *getters;
  FpMap printed; ///< From a type or attribute to its index in `texts`, plus 1.
  FpStrings texts;
  FpMap extents; ///< See ir/extent.h.
} FpReader;

void fpReaderRelease(FpReader *reader);

/// The text of a type or attribute, which lives as long as the reader. One that
/// is too large to print gives a few words that say so.
const char *fpReadType(FpReader *reader, MlirType type);
const char *fpReadAttribute(FpReader *reader, MlirAttribute attribute);

/// The two dictionaries of an op, which outlive it. The second may be null.
typedef struct FpDictionaries {
  MlirAttribute stored, properties;
} FpDictionaries;
FpDictionaries fpOpDictionaries(const FpIrGetters *getters, MlirOperation op);

typedef FP_VECTOR(MlirNamedAttribute) FpAttributes;

/// The entries of both, in the order of their names.
FpAttributes fpListEntries(FpDictionaries dictionaries);

/// The same for an op, but without its native properties.
FpAttributes fpReadAttributes(const FpIrGetters *getters, MlirOperation op);

/// The attribute of that name, inherent or not. Null if there is none.
MlirAttribute fpFindAttribute(const FpIrGetters *getters, MlirOperation op,
                              const char *name);

/// The name that `op` defines as a symbol, as a string attribute, or null.
MlirAttribute fpSymbolName(const FpIrGetters *getters, MlirOperation op);

/// The symbols around `op` and its own, outermost first, joined by "::". Null
/// if there are none.
char *fpSymbolPath(const FpIrGetters *getters, MlirOperation op);

/// The same, with a quicker way to an op's symbol, which is empty for none.
typedef MlirStringRef FpSymbolGetter(const FpIrGetters *, MlirOperation);
char *fpSymbolPathWith(const FpIrGetters *getters, MlirOperation op,
                       FpSymbolGetter *symbolOf);

/// Adds the file positions in `location` that `places` lacks, at most `limit`.
void fpReadPlaces(const FpIrGetters *getters, MlirLocation location,
                  size_t limit, FpPlaces *places);

/// Makes the first place that `finding` touched its own. If it touched none,
/// `location` is tried.
void fpFindingAddPlace(const FpIrGetters *getters, MlirLocation location,
                       FpFinding *finding);

/// Terminated, and alive as long as the context.
static inline const char *fpOpName(MlirOperation op) {
  return mlirIdentifierStr(mlirOperationGetName(op)).data;
}

static inline bool fpRefEquals(MlirStringRef text, const char *string) {
  return text.length == strlen(string) &&
         !memcmp(text.data, string, text.length);
}

/// Null for a block argument or a null value.
static inline MlirOperation fpDefiningOp(MlirValue value) {
  return value.ptr && mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value)
                                                  : (MlirOperation){NULL};
}

/// Whether one of its operands is its own result.
bool fpOpUsesItself(MlirOperation op);

const FpIrGetters *fpLinkedGetters(void);

#endif
