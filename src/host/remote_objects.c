#include "host/remote_objects.h"

#include "finding/name.h"
#include "host/layout.h"
#include "host/processor.h"

#include <sys/uio.h>

enum { LongestName = 4096, MostMethods = 24 };

size_t fpRemoteRead(pid_t process, uint64_t address, void *copy, size_t size) {
  ssize_t got =
      process_vm_readv(process, &(struct iovec){copy, size}, 1,
                       &(struct iovec){(void *)(uintptr_t)address, size}, 1, 0);
  return got < 0 ? 0 : (size_t)got;
}

/// 0 if it cannot be read.
static uint64_t readWord(pid_t process, uint64_t address) {
  uint64_t word = 0;
  fpRemoteRead(process, address, &word, sizeof word);
  return word;
}

static char *readText(pid_t process, uint64_t address, size_t most) {
  char text[LongestName];
  size_t got = fpRemoteRead(process, address, text, FP_MIN(most, sizeof text));
  size_t length = strnlen(text, got);
  for (size_t i = 0; i < length; ++i)
    if (text[i] < ' ' || text[i] > '~')
      return NULL;
  return length ? fpNameClean(text, length) : NULL;
}

static char *readStringRef(pid_t process, uint64_t address) {
  return readText(process, readWord(process, address),
                  readWord(process, address + FpLengthInString));
}

char *fpRemoteOpName(pid_t process, uint64_t op) {
  uint64_t record = readWord(process, op + FpNameInOp);
  uint64_t attribute = readWord(process, record + FpAttributeInName);
  char *name = readStringRef(process, attribute + FpTextInStringAttribute);
  if (name && strchr(name, '.') && !strchr(name, ' '))
    return name;
  fpFree(name);
  return NULL;
}

/// The text that a virtual function of `object` returns. We cannot call it, but
/// its first instructions hold the address of a string literal.
static char *readReturnedText(pid_t process, uint64_t object, size_t method) {
  uint64_t function =
      readWord(process, readWord(process, object) + method * sizeof(void *));
  uint8_t code[96];
  size_t size = fpRemoteRead(process, function, code, sizeof code);
  FpAddresses addresses = {0};
  fpListLoadedAddresses(code, size, function, &addresses);

  char *text = NULL;
  FP_EACH (address, addresses)
    if (!text)
      text = readText(process, *address, LongestName);
  FP_RELEASE(addresses);
  return text;
}

char *fpRemotePassArgument(pid_t process, uint64_t pass) {
  return readReturnedText(process, pass, FpPassGetArgument);
}

char *fpRemotePassName(pid_t process, uint64_t pass) {
  return readReturnedText(process, pass, FpPassGetName);
}

char *fpRemotePassOp(pid_t process, uint64_t pass) {
  return fpRemoteOpName(process,
                        fpUntagged(readWord(process, pass + FpOpInPass)));
}

// A pass that has been started points to a callback in its runner's frame.
bool fpRemoteIsPass(pid_t process, uint64_t pass, uint64_t low, uint64_t high) {
  uint64_t words[24];
  if ((pass >= low && pass < high) ||
      fpRemoteRead(process, pass, words, sizeof words) != sizeof words)
    return false;

  bool started = false;
  for (size_t i = FpOpInPass / sizeof *words; i < FP_LENGTH(words); ++i)
    started |= words[i] >= low && words[i] < high;
  char *op = started ? fpRemotePassOp(process, pass) : NULL;
  bool hasOp = op;
  fpFree(op);
  return hasOp;
}

// Its list of generated ops begins inside it, unless that has grown.
bool fpRemoteIsPattern(pid_t process, uint64_t pattern) {
  uint64_t copy[(FpNameInPattern + sizeof(MlirStringRef)) / sizeof(uint64_t)];
  if (fpRemoteRead(process, pattern, copy, sizeof copy) != sizeof copy)
    return false;

  const char *list = (const char *)copy + FpGeneratedOpsInPattern;
  uint32_t capacity = fpHalfWordAt(list, FpCapacityInSmallVector);
  bool isInline = fpKey(fpWordAt(list, 0)) ==
                  pattern + FpGeneratedOpsInPattern + FpStorageInSmallVector;
  bool hasList =
      isInline ? capacity == FpInlineGeneratedOps
               : capacity > FpInlineGeneratedOps && capacity < LongestName;
  return hasList && fpHalfWordAt(list, FpCountInSmallVector) <= capacity &&
         fpHalfWordAt(copy, FpRootKindInPattern) < FpRootKindCount &&
         fpWordAt(copy, FpContextInPattern);
}

char *fpRemotePatternName(pid_t process, uint64_t pattern) {
  return readStringRef(process, pattern + FpNameInPattern);
}

uint64_t fpRemotePatternFunction(pid_t process, uint64_t pattern) {
  return readWord(process, pattern + FpAddedFunctionInPattern);
}

uint64_t fpWholePattern(uint64_t pattern) {
  return pattern + (uint64_t)FpVtableInPattern;
}

bool fpRemoteHasMethod(pid_t process, uint64_t object, uint64_t function) {
  uint64_t methods[MostMethods];
  size_t got =
      fpRemoteRead(process, readWord(process, object), methods, sizeof methods);
  for (size_t i = 0; i < got / sizeof *methods; ++i)
    if (methods[i] == function)
      return true;
  return false;
}
