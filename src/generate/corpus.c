#include "generate/corpus.h"

#include <ctype.h>

/// What a key is for.
typedef enum List {
  ListOpNames,
  ListOps,
  ListSeeds,
  ListDialects,
  ListJumps,
  ListPorts,
  ListPairs,
  ListFamilies,
  ListTypes,
  ListDresses,
  ListAttributes,
  ListLiterals,
  FactKnown,
  FactInner,
  FactSeesOutside,
  FactPlace,
  FactPort,
  FactPairing,
} List;

/// What the type of a port has in common with the wanted one.
typedef enum Match {
  MatchType,
  MatchShape,
  MatchForm,
  /// Only the element type, or only the family: for ops that fit any shape.
  MatchElement,
  MatchFamily,
  MatchCount
} Match;

/// More ports with one op name and type would only take time.
enum { MostLikePorts = 4 };
/// Ports to choose from, for the one that has been at a site least often.
enum { Candidates = 8 };

static const double favouriteChance = 0.8;

static uint64_t keyOf(List list, uint64_t first, uint64_t second) {
  return fpHashMix(fpHashMix(list, first), second);
}

void fpCorpusStart(FpCorpus *corpus, FpRandom seed) {
  *corpus = (FpCorpus){.random = seed};
  fpPoolOpen(&corpus->pool, "", &(FpText){0});
}

void fpCorpusRelease(FpCorpus *corpus) {
  FP_EACH (root, corpus->roots)
    mlirOperationDestroy(*root);
  FP_RELEASE(corpus->roots);
  FP_RELEASE(corpus->names);
  fpGroupsRelease(&corpus->lists);
  fpMapRelease(&corpus->facts);
  fpVerdictsRelease(&corpus->verdicts);
  fpPoolClose(&corpus->pool);
}

/// Returns how often it was noted before.
static uint64_t note(FpCorpus *corpus, List fact, const void *first,
                     uint64_t second) {
  return (*fpMapAt(&corpus->facts, keyOf(fact, fpKey(first), second)))++;
}

static bool knows(const FpCorpus *corpus, List fact, const void *first,
                  uint64_t second) {
  return fpMapFind(&corpus->facts, keyOf(fact, fpKey(first), second));
}

static uint64_t parentName(MlirOperation op) {
  return fpKey(fpOpName(mlirOperationGetParentOperation(op)));
}

bool fpIsTerminator(const FpCorpus *corpus, MlirOperation op) {
  if (mlirOperationGetNumSuccessors(op))
    return true;
  return !mlirOperationGetNextInBlock(op).ptr &&
         !mlirOperationGetNumResults(op) &&
         !knows(corpus, FactInner, fpOpName(op), 0) && !fpOpSymbol(op).data &&
         !fpOpIsModule(mlirOperationGetParentOperation(op));
}

bool fpSeesOutside(const FpCorpus *corpus, MlirOperation op) {
  return knows(corpus, FactSeesOutside, fpOpName(op), 0);
}

bool fpStandsAsInTests(const FpCorpus *corpus, MlirOperation op) {
  return knows(corpus, FactPlace, fpOpName(op), parentName(op));
}

static void learnFacts(FpCorpus *corpus, MlirOperation op, bool isTest) {
  const char *name = fpOpName(op);
  if (mlirOperationGetNextInBlock(op).ptr)
    note(corpus, FactInner, name, 0);
  if (isTest)
    note(corpus, FactPlace, name, parentName(op));

  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i) {
    MlirOperation home = mlirBlockGetParentOperation(
        fpValueBlock(mlirOperationGetOperand(op, i)));
    for (MlirOperation at = mlirOperationGetParentOperation(op);
         at.ptr && at.ptr != home.ptr; at = mlirOperationGetParentOperation(at))
      note(corpus, FactSeesOutside, fpOpName(at), 0);
  }
}

/// Ports are picked in two steps: an op's name, and then a port of such an op.
static void addByName(FpCorpus *corpus, uint64_t key, const FpPort *port,
                      bool isFavourite) {
  const char *name = fpOpName(port->op);
  for (uint64_t favoured = 0; favoured <= isFavourite; ++favoured) {
    fpGroupsVote(&corpus->lists, keyOf(ListOpNames, key, favoured), name);
    fpGroupsAdd(&corpus->lists, keyOf(ListPorts, key + favoured, fpKey(name)),
                port);
  }
}

static const FpPort *pickByName(FpCorpus *corpus, uint64_t key) {
  bool favoured =
      corpus->hasFavourites && fpRandomChance(&corpus->random, favouriteChance);
  const char *name = fpGroupsPick(&corpus->lists, &corpus->random,
                                  keyOf(ListOpNames, key, favoured));
  return fpGroupsPick(&corpus->lists, &corpus->random,
                      keyOf(ListPorts, key + favoured, fpKey(name)));
}

static uint64_t keyOfRole(FpRole role, Match match, const FpValueType *type) {
  const char *const parts[MatchCount] = {type->text, type->shape, type->form,
                                         type->element, type->family};
  return fpHashMix((uint64_t)role * MatchCount + match, fpKey(parts[match]));
}

static uint64_t keyOfPair(const FpValueType *type, const FpValueType *other) {
  return keyOf(ListPairs, fpKey(type->form), fpKey(other->form));
}

static const FpPort *keepPort(FpCorpus *corpus, FpPort port) {
  FpPort *kept = fpPoolKeep(&corpus->pool, FP_NEW(FpPort));
  *kept = port;
  return kept;
}

static void addPort(FpCorpus *corpus, MlirOperation op, const FpPorts *ports,
                    size_t number, FpOrigin origin) {
  const FpValueType *type = ports->types[number];
  if (note(corpus, FactPort, fpOpName(op),
           fpHashMix(fpKey(type), 2 * number + origin.isFavourite)) >=
      MostLikePorts)
    return;

  bool isResult = number >= ports->operands, isSource = fpOpIsSource(op);
  const FpPort *port = keepPort(
      corpus, (FpPort){op, origin.seed,
                       (intptr_t)(number - (isResult ? ports->operands : 0)),
                       isResult});
  for (size_t i = 0; !isResult && i < ports->operands; ++i)
    if (i != number)
      addByName(corpus, keyOfPair(type, ports->types[i]), port,
                origin.isFavourite);

  FpRole role = !isResult  ? FpRoleUser
                : isSource ? FpRoleSource
                           : FpRoleProducer;
  bool keeps = !isResult && ports->count > ports->operands &&
               ports->types[ports->operands] == type;
  bool converts =
      !isResult && ports->operands == 1 && fpKeepsShape(ports) && !keeps;
  Match end = isSource || fpKeepsShape(ports) ? MatchCount : MatchElement;
  for (Match match = 0; match < end; ++match) {
    // A type that we cannot take apart has nothing in common with another.
    if (match == MatchElement && !*type->element)
      continue;
    addByName(corpus, keyOfRole(role, match, type), port, origin.isFavourite);
    if (keeps || converts)
      addByName(corpus,
                keyOfRole(keeps ? FpRoleKeeper : FpRoleConverter, match, type),
                port, origin.isFavourite);
  }
}

static uint64_t hashDialect(const char *name) {
  return XXH3_64bits(name, strchr(name, '.') ? strcspn(name, ".") : 0);
}

/// Types that may dress one another have one dialect and as many sizes. The
/// nearest also share the last word of their family.
static uint64_t keyOfKin(const FpValueType *type, bool isNear) {
  const char *dot = strrchr(type->family, '.');
  uint64_t word = isNear ? fpHashString(dot ? dot : type->family) : 0;
  return keyOf(ListDresses, hashDialect(type->family) + word,
               2 * type->sizeCount + !*type->element);
}

static void addType(FpCorpus *corpus, const FpValueType *type) {
  if (!fpGroupsAddOnce(&corpus->lists, keyOf(ListTypes, fpKey(type->family), 0),
                       type, fpKey(type)))
    return;
  fpGroupsAddOnce(&corpus->lists, keyOf(ListFamilies, 0, 0), type->family,
                  fpKey(type->family));

  uint64_t dress = fpKey(type->form);
  for (size_t i = 0; i < type->sizeCount; ++i)
    dress = fpHashMix(dress,
                      (type->sizes[i] < 0) + (type->sizes[i] < FpDynamicSize));
  for (int isNear = 0; isNear < 2 && *type->family; ++isNear)
    fpGroupsAddOnce(&corpus->lists, keyOfKin(type, isNear), type, dress);
}

static uint64_t keyOfLiteral(const FpLiteral *literal, bool anyKey) {
  return keyOf(
      ListLiterals, 2 * literal->token.kind + fpLiteralIsInteger(literal),
      anyKey ? 0 : XXH3_64bits(literal->key.text, literal->key.length));
}

static uint64_t keyOfAttribute(const char *op, const char *name) {
  return keyOf(ListAttributes, fpKey(op), name ? fpHashString(name) : 0);
}

static void addAttribute(FpCorpus *corpus, MlirOperation op,
                         FpNamedText attribute) {
  FpGroups *lists = &corpus->lists;
  const char *text = attribute.text;
  if (!*text ||
      !fpGroupsAddOnce(lists, keyOfAttribute(fpOpName(op), attribute.name),
                       text, fpKey(text)))
    return;
  fpGroupsAddOnce(lists, keyOfAttribute(NULL, attribute.name), text,
                  fpKey(text));
  // One of each kind, such as `#arith.fastmath` or `i64`.
  const char *kind = isdigit((unsigned char)*text) && strchr(text, ':')
                         ? strchr(text, ':')
                         : text;
  fpGroupsAddOnce(
      lists, keyOfAttribute(NULL, NULL), text,
      XXH3_64bits(kind, *kind == '"' || *kind == '@' ? 1 : strcspn(kind, "<")));

  FpLiterals literals = {0};
  fpLiteralsFind(attribute, true, &literals);
  FP_EACH (literal, literals) {
    const char *value =
        fpPoolString(&corpus->pool, literal->token.text, literal->token.length);
    for (int anyKey = 0; anyKey < 2; ++anyKey)
      fpGroupsAddOnce(lists, keyOfLiteral(literal, anyKey), value,
                      fpKey(value));
  }
  FP_RELEASE(literals);
}

static void addOp(FpCorpus *corpus, MlirOperation op, FpOrigin origin) {
  FpGroups *lists = &corpus->lists;
  const char *name = fpOpName(op);
  const FpPort *example = keepPort(corpus, (FpPort){op, .seed = origin.seed});
  if (!note(corpus, FactKnown, name, 0))
    FP_PUSH(corpus->names, name);
  fpGroupsAdd(lists, keyOf(ListOps, fpKey(name), 0), example);
  fpGroupsAdd(lists, keyOf(ListSeeds, origin.seed, fpKey(name)), example);
  if (mlirOperationGetNumSuccessors(op) == 1 &&
      !mlirOperationGetNumOperands(op))
    fpGroupsAdd(lists, keyOf(ListJumps, 0, 0), example);

  FpPorts ports = fpPortsOf(&corpus->pool, op);
  fpVerdictsLearnExample(&corpus->verdicts, op, &ports);
  for (size_t i = 0; i < ports.count; ++i)
    addType(corpus, ports.types[i]);
  FpNamedTexts attributes = fpListAttributes(&corpus->pool, op);
  FP_EACH (attribute, attributes)
    addAttribute(corpus, op, *attribute);
  FP_RELEASE(attributes);

  if (fpIsTerminator(corpus, op))
    return;
  for (size_t i = 0; i < ports.count; ++i)
    addPort(corpus, op, &ports, i, origin);
  if (!fpOpIsSource(op)) {
    addByName(corpus, ListOps, example, origin.isFavourite);
    fpGroupsAdd(lists, keyOf(ListSeeds, origin.seed, 0), example);
  }
  fpGroupsAdd(lists, keyOf(ListDialects, hashDialect(name), 0), example);
}

void fpCorpusAdd(FpCorpus *corpus, MlirOperation root, FpOrigin origin) {
  FP_PUSH(corpus->roots, root);
  corpus->hasFavourites |= origin.isFavourite;
  FpOps ops = {0};
  fpPayloadCollect(root, &ops);
  for (size_t i = 1; i < ops.count; ++i)
    learnFacts(corpus, ops.items[i], origin.isTest);
  FP_EACH (op, ops)
    if (!fpOpIsUnit(*op))
      addOp(corpus, *op, origin);
  FP_RELEASE(ops);
}

const char *fpCorpusName(const FpCorpus *corpus, const char *name) {
  return mlirIdentifierStr(
             mlirIdentifierGet(corpus->pool.document.context,
                               mlirStringRefCreateFromCString(name)))
      .data;
}

static const void *pick(FpCorpus *corpus, uint64_t key) {
  return fpGroupsPick(&corpus->lists, &corpus->random, key);
}

const FpPort *fpPickOp(FpCorpus *corpus, const char *name) {
  return name ? pick(corpus, keyOf(ListOps, fpKey(name), 0))
              : pickByName(corpus, ListOps);
}

const FpPort *fpPickOpOfSeed(FpCorpus *corpus, size_t seed, const char *name) {
  return pick(corpus, keyOf(ListSeeds, seed, fpKey(name)));
}

const FpPort *fpPickOpOfDialect(FpCorpus *corpus, const char *name) {
  return pick(corpus, keyOf(ListDialects, hashDialect(name), 0));
}

const FpPort *fpPickJump(FpCorpus *corpus) {
  return pick(corpus, keyOf(ListJumps, 0, 0));
}

static const FpPort *pickPort(FpCorpus *corpus, FpRole role,
                              const FpValueType *type) {
  Match first = (Match)fpRandomBelow(&corpus->random, MatchCount);
  const FpPort *port = NULL;
  for (Match i = 0; i < MatchCount && !port; ++i)
    port = pickByName(corpus, keyOfRole(role, (first + i) % MatchCount, type));
  return port;
}

const FpPort *fpPickPort(FpCorpus *corpus, FpRole role, const FpValueType *type,
                         uint64_t site) {
  // Of the conversions, the plain one is the one that patterns know.
  size_t candidates = role == FpRoleConverter ? 1 : Candidates;
  const FpPort *chosen = NULL;
  uint64_t chosenKey = 0, fewest = UINT64_MAX;
  for (size_t i = 0; i < candidates && fewest; ++i) {
    const FpPort *port = pickPort(corpus, role, type);
    if (!port)
      break;
    uint64_t key = keyOf(FactPairing, site + role, fpKey(fpOpName(port->op)));
    const uint64_t *count = fpMapFind(&corpus->facts, key);
    if ((count ? *count : 0) < fewest) {
      chosen = port;
      chosenKey = key;
      fewest = count ? *count : 0;
    }
  }
  ++*fpMapAt(&corpus->facts, chosenKey);
  return chosen;
}

const FpPort *fpPickUserOfBoth(FpCorpus *corpus, const FpValueType *type,
                               const FpValueType *other) {
  return pickByName(corpus, keyOfPair(type, other));
}

const FpValueType *fpPickType(FpCorpus *corpus) {
  return pick(corpus, keyOf(ListTypes,
                            fpKey(pick(corpus, keyOf(ListFamilies, 0, 0))), 0));
}

const FpValueType *fpPickDress(FpCorpus *corpus, const FpValueType *type) {
  const double nearChance = 0.8;
  return pick(corpus,
              keyOfKin(type, fpRandomChance(&corpus->random, nearChance)));
}

const char *fpPickAttribute(FpCorpus *corpus, const char *op,
                            const char *name) {
  return pick(corpus, keyOfAttribute(op, name));
}

const char *fpPickLiteral(FpCorpus *corpus, const FpLiteral *like,
                          bool anyKey) {
  return pick(corpus, keyOfLiteral(like, anyKey));
}
