// arm64, with the standard calling convention (AAPCS64).
//
// A direct branch reaches 128 MiB, and a compiler's file is often larger than
// twice that. So an entry becomes `adrp x16, stub; br x16`. Any call may change
// x16.
//
// Those two may replace a landing pad for indirect branches, and the way back
// has none. Both are allowed, since a page whose protection was set without
// PROT_BTI is no longer checked. An instruction that signs the return address
// does the same wherever it is.
#include "host/processor.h"

#include <assert.h>
#include <capstone/capstone.h>
#include <elf.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <ucontext.h>

typedef uint32_t Word;

enum { JumpWords = 2, JumpSize = JumpWords * sizeof(Word) };
/// What `adrp` counts in, whatever the size of the system's pages.
enum { PageBits = 12, Page = 1 << PageBits };
/// Where a stub has its parts, apart from the prologue.
enum { AdapterInStub = 40, ContextInStub = 80, HookInStub = 88 };
enum { Scratch = 16, ResultPointer = 8, MostObjectArguments = 3 };

static const Word adrp = 0x90000000, adrpFields = 0x60ffffe0,
                  addToScratch = 0x91000210, branch = 0x14000000,
                  branchToScratch = 0xd61f0200, returnToScratch = 0xd65f0200,
                  loadScratch = 0x58000010, loadFirstReal = 0x5c000000;

/// The bits in which instructions hold a distance.
static const Word longField = 0x03ffffff, middleField = 0x00ffffe0,
                  shortField = 0x0007ffe0;

const FpProcessor fpProcessor = {
    .jumpSize = JumpSize,
    // Half of what `adrp` reaches, so that a moved one still finds its data.
    .jumpReach = INT32_MAX,
    .stubSize = Page,
    .stackPointer = 31,
    .saved = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29},
    .savedCount = 11,
};

typedef struct Decoder {
  csh handle;
  cs_insn *instruction; ///< Null if Capstone could not be started.
} Decoder;

static Decoder openDecoder(void) {
  Decoder decoder = {0};
  if (cs_open(CS_ARCH_ARM64, CS_MODE_ARM, &decoder.handle) == CS_ERR_OK) {
    cs_option(decoder.handle, CS_OPT_DETAIL, CS_OPT_ON);
    decoder.instruction = cs_malloc(decoder.handle);
  }
  return decoder;
}

static void closeDecoder(Decoder *decoder) {
  if (decoder->instruction)
    cs_free(decoder->instruction, 1);
  cs_close(&decoder->handle);
}

/// Null if it is not known. The result lasts until the next call.
static const cs_insn *decode(const Decoder *decoder, const uint8_t *code,
                             uint64_t address) {
  size_t size = sizeof(Word);
  return decoder->instruction && cs_disasm_iter(decoder->handle, &code, &size,
                                                &address, decoder->instruction)
             ? decoder->instruction
             : NULL;
}

static int64_t lastOperand(const cs_insn *instruction) {
  const cs_arm64 *detail = &instruction->detail->arm64;
  return detail->operands[detail->op_count - 1].imm;
}

/// The bits of a direct branch that say how far it goes. 0 for all else.
static Word distanceField(const cs_insn *instruction) {
  switch (instruction->id) {
  case ARM64_INS_B:
    return strchr(instruction->mnemonic, '.') ? middleField : longField;
  case ARM64_INS_CBZ:
  case ARM64_INS_CBNZ:
    return middleField;
  case ARM64_INS_TBZ:
  case ARM64_INS_TBNZ:
    return shortField;
  default:
    return 0;
  }
}

/// A branch to the very first word would enter the hook again, in the middle of
/// a call.
static bool branchesIntoJump(const Decoder *decoder, const uint8_t *code,
                             size_t size) {
  for (size_t at = 0; at + sizeof(Word) <= size; at += sizeof(Word)) {
    const cs_insn *instruction = decode(decoder, code + at, at);
    if (instruction && distanceField(instruction) &&
        (uint64_t)lastOperand(instruction) < JumpSize)
      return true;
  }
  return false;
}

static bool canMove(const cs_insn *instruction) {
  const char *operands = instruction->op_str;
  if (strstr(operands, " x16") || strstr(operands, " w16") ||
      strstr(operands, "[x16") || !strncmp(operands + 1, "16", 2))
    return false;
  switch (instruction->id) {
  // A moved call would return to code that no unwinder knows.
  case ARM64_INS_BL:
  case ARM64_INS_BLR:
  case ARM64_INS_ADR:
    return false;
  // Without a base register, the address counts from the instruction.
  case ARM64_INS_LDR:
  case ARM64_INS_LDRSW:
  case ARM64_INS_PRFM:
    return strchr(operands, '[');
  default:
    return true;
  }
}

/// What must change when the instruction moves. `target` counts from the
/// function's entry for a branch, and from the instruction's page for `adrp`.
static json_t *planFixup(const cs_insn *instruction) {
  Word field = distanceField(instruction);
  if (!field && instruction->id != ARM64_INS_ADRP)
    return json_null();
  return json_pack("{sI sI}", "target", (json_int_t)lastOperand(instruction),
                   "field", (json_int_t)field);
}

void fpPlanPrologue(const uint8_t *code, size_t size, json_t *plan) {
  Decoder decoder = openDecoder();
  json_t *fixups = json_array();
  for (size_t at = 0; at < JumpSize && size >= JumpSize; at += sizeof(Word)) {
    const cs_insn *instruction = decode(&decoder, code + at, at);
    if (instruction && canMove(instruction))
      json_array_append_new(fixups, planFixup(instruction));
  }

  if (json_array_size(fixups) == JumpWords &&
      !branchesIntoJump(&decoder, code, size)) {
    json_t *prologue = json_array();
    for (size_t i = 0; i < JumpSize; ++i)
      json_array_append_new(prologue, json_integer(code[i]));
    json_object_set_new(plan, "prologue", prologue);
    json_object_set(plan, "fixups", fixups);
  }
  json_decref(fixups);
  closeDecoder(&decoder);
}

static bool fits(int64_t number, int bits) {
  int64_t half = INT64_C(1) << (bits - 1);
  return number >= -half && number < half;
}

/// Makes the `adrp` at `at` load the page of `target`, if that is in reach.
static bool aimAtPage(Word *at, uintptr_t target) {
  int64_t pages =
      (int64_t)(target >> PageBits) - (int64_t)((uintptr_t)at >> PageBits);
  Word fields = (Word)pages << 29 & 0x60000000;
  fields |= (Word)(pages >> 2) << 5 & middleField;
  *at = (*at & ~adrpFields) | fields;
  return fits(pages, 21);
}

/// `field` is as from distanceField.
static void aimBranch(Word *at, Word field, uintptr_t target) {
  intptr_t words = ((intptr_t)target - (intptr_t)at) / (intptr_t)sizeof(Word);
  *at = (*at & ~field) | ((Word)words << __builtin_ctz(field) & field);
}

/// Writes at most three words, of which `indirect` may be the last. Returns
/// whether they reach.
static bool writeBranch(Word *at, uintptr_t target, Word indirect) {
  if (fits((intptr_t)target - (intptr_t)at, 28)) {
    *at = branch;
    aimBranch(at, longField, target);
    return true;
  }
  at[0] = adrp | Scratch;
  at[1] = addToScratch | (Word)(target % Page) << 10;
  at[2] = indirect;
  return aimAtPage(at, target);
}

void fpWriteJump(uint8_t *at, const uint8_t *target) {
  assert((uintptr_t)target % Page == 0);
  Word *words = (Word *)at;
  words[0] = adrp | Scratch;
  words[1] = branchToScratch;
  aimAtPage(words, (uintptr_t)target);
}

bool fpIsJump(uint64_t firstWord) {
  return ((Word)firstWord & ~adrpFields) == (adrp | Scratch) &&
         firstWord >> 32 == branchToScratch;
}

/// Each stays in its place, so that a paused thread can go on from there.
static bool mendPrologue(const FpPatch *patch, Word *prologue) {
  const size_t longestBranch = 3;
  uintptr_t entry = (uintptr_t)patch->entry;
  Word *next = prologue + JumpWords;
  bool reaches = writeBranch(next, entry + JumpSize, branchToScratch);

  for (size_t i = 0; i < JumpWords; ++i) {
    const json_t *fixup =
        json_array_get(json_object_get(patch->plan, "fixups"), i);
    if (!json_is_object(fixup))
      continue;
    uintptr_t target =
        (uintptr_t)json_integer_value(json_object_get(fixup, "target"));
    Word field = (Word)json_integer_value(json_object_get(fixup, "field"));
    if (!field) {
      reaches &= aimAtPage(&prologue[i], entry + i * sizeof(Word) + target);
      continue;
    }

    // The target's page may still be checked, and a return needs no pad.
    next += longestBranch;
    aimBranch(&prologue[i], field, (uintptr_t)next);
    reaches &= writeBranch(next, entry + target, returnToScratch);
  }
  return reaches;
}

static Word moveRegister(Word to, Word from) {
  return 0xaa0003e0 | from << 16 | to;
}

static void writeLoad(Word *at, Word instruction, const uint8_t *source) {
  *at = instruction;
  aimBranch(at, middleField, (uintptr_t)source);
}

static void writeWayToHook(const FpPatch *patch, uint8_t *stub) {
  Word *at = (Word *)stub;
  if (patch->returnsObject) {
    for (Word to = MostObjectArguments; to > 0; --to)
      *at++ = moveRegister(to, to - 1);
    *at++ = moveRegister(0, ResultPointer);
  }
  writeLoad(at++, loadFirstReal, stub + ContextInStub);
  writeLoad(at++, loadScratch, stub + HookInStub);
  *at = branchToScratch;
  memcpy(stub + ContextInStub, (const void *)&patch->context, sizeof(void *));
  memcpy(stub + HookInStub, (const void *)&patch->hook, sizeof(void *));
}

/// Moves the pointer to the result back into its own register.
static uint8_t *writeAdapter(uint8_t *stub) {
  Word *at = (Word *)(stub + AdapterInStub);
  *at++ = moveRegister(ResultPointer, 0);
  for (Word to = 0; to < MostObjectArguments; ++to)
    *at++ = moveRegister(to, to + 1);
  writeBranch(at, (uintptr_t)stub + FpPrologueInStub, branchToScratch);
  return stub + AdapterInStub;
}

uint8_t *fpFinishStub(const FpPatch *patch, uint8_t *stub, size_t length) {
  uint8_t *prologue = stub + FpPrologueInStub;
  if (length != JumpSize || !mendPrologue(patch, (Word *)prologue))
    return NULL;
  writeWayToHook(patch, stub);
  return patch->returnsObject ? writeAdapter(stub) : prologue;
}

uintptr_t *fpResumeAddress(void *context) {
  return (uintptr_t *)&((ucontext_t *)context)->uc_mcontext.pc;
}

// The hints sign and check the return address, where the processor can.
__asm__(".pushsection .text.fpCallInOwnFrame, \"ax\"\n"
        ".globl fpCallInOwnFrame\n"
        ".hidden fpCallInOwnFrame\n"
        ".type fpCallInOwnFrame, %function\n"
        ".balign 4\n"
        "fpCallInOwnFrame:\n"
        "  .cfi_startproc\n"
        "  .cfi_personality 0x1b, fpPersonality\n" // 32 bits, relative
        "  hint 25\n"
        "  .cfi_negate_ra_state\n"
        "  stp x29, x30, [sp, -16]!\n"
        "  .cfi_def_cfa_offset 16\n"
        "  .cfi_offset x29, -16\n"
        "  .cfi_offset x30, -8\n"
        "  mov x29, sp\n"
        "  blr x1\n"
        "  ldp x29, x30, [sp], 16\n"
        "  .cfi_restore x29\n"
        "  .cfi_restore x30\n"
        "  .cfi_def_cfa_offset 0\n"
        "  hint 29\n"
        "  .cfi_negate_ra_state\n"
        "  ret\n"
        "  .cfi_endproc\n"
        ".size fpCallInOwnFrame, . - fpCallInOwnFrame\n"
        ".popsection");

bool fpReadRegisters(pid_t thread, FpRegisters *registers) {
  struct user_regs_struct all;
  if (ptrace(PTRACE_GETREGSET, thread, (void *)NT_PRSTATUS,
             &(struct iovec){&all, sizeof all}) != 0)
    return false;
  // For pointers to data, and to code. It fails where nothing is signed.
  uint64_t masks[2] = {0};
  ptrace(PTRACE_GETREGSET, thread, (void *)NT_ARM_PAC_MASK,
         &(struct iovec){masks, sizeof masks});

  *registers = (FpRegisters){
      .count = FpMostRegisters, .next = all.pc, .signature = masks[1]};
  memcpy(registers->values, all.regs, sizeof all.regs);
  registers->values[fpProcessor.stackPointer] = all.sp;
  return true;
}

void fpListLoadedAddresses(const uint8_t *code, size_t size, uint64_t address,
                           FpAddresses *addresses) {
  Decoder decoder = openDecoder();
  uint64_t pages[ARM64_REG_ENDING] = {0};
  for (size_t at = 0; at + sizeof(Word) <= size; at += sizeof(Word)) {
    const cs_insn *next = decode(&decoder, code + at, address + at);
    if (!next)
      continue;
    if (next->id == ARM64_INS_RET || next->id == ARM64_INS_BR ||
        !strcmp(next->mnemonic, "b"))
      break;

    const cs_arm64_op *operands = next->detail->arm64.operands;
    if (next->id == ARM64_INS_ADRP)
      pages[operands[0].reg] = (uint64_t)lastOperand(next);
    else if (next->id == ARM64_INS_ADR)
      FP_PUSH(*addresses, (uint64_t)lastOperand(next));
    else if (next->id == ARM64_INS_ADD && operands[2].type == ARM64_OP_IMM &&
             pages[operands[1].reg])
      FP_PUSH(*addresses, pages[operands[1].reg] + (uint64_t)operands[2].imm);
  }
  closeDecoder(&decoder);
}
