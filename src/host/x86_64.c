// x86-64, with the System V calling convention.
#include "host/processor.h"

#include <Zydis/Zydis.h>
#include <assert.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <ucontext.h>

/// `jmp rel32`
enum { JumpOpcode = 0xe9, JumpSize = 5, StubSize = 128 };

const FpProcessor fpProcessor = {
    .jumpSize = JumpSize,
    .jumpReach = INT32_MAX,
    .stubSize = StubSize,
    .stackPointer = 7,
    .saved = {3, 6, 12, 13, 14, 15}, // rbx, rbp, and r12 to r15
    .savedCount = 6,
};

static bool decode(const uint8_t *code, size_t size,
                   ZydisDecodedInstruction *instruction) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  return ZYAN_SUCCESS(
      ZydisDecoderDecodeInstruction(&decoder, NULL, code, size, instruction));
}

/// Whether the function branches to any of its first `length` bytes. One to the
/// very first would enter the hook again, in the middle of a call.
static bool branchesInto(const uint8_t *code, size_t size, size_t length) {
  ZydisDecodedInstruction instruction;
  for (size_t at = 0;
       at < size && decode(code + at, size - at, &instruction);) {
    at += instruction.length;
    if (instruction.raw.imm[0].is_relative &&
        instruction.meta.category != ZYDIS_CATEGORY_CALL &&
        at + (size_t)instruction.raw.imm[0].value.s < length)
      return true;
  }
  return false;
}

/// Returns the length of the instructions to move, or 0. `fixups` gets the
/// offsets of their 32-bit fields that count from where the instruction is.
static size_t measure(const uint8_t *code, size_t size, json_t *fixups) {
  const unsigned wide = 32;
  size_t length = 0;
  while (length < JumpSize) {
    ZydisDecodedInstruction instruction;
    // A moved call would return to code that no unwinder knows.
    if (!decode(code + length, size - length, &instruction) ||
        instruction.meta.category == ZYDIS_CATEGORY_CALL)
      return 0;
    if (instruction.attributes & ZYDIS_ATTRIB_IS_RELATIVE) {
      bool branch = instruction.raw.imm[0].is_relative;
      if ((branch ? instruction.raw.imm[0].size : instruction.raw.disp.size) !=
          wide)
        return 0;
      size_t field =
          branch ? instruction.raw.imm[0].offset : instruction.raw.disp.offset;
      json_array_append_new(
          fixups, json_integer((json_int_t)length + (json_int_t)field));
    }
    length += instruction.length;
  }
  return branchesInto(code, size, length) ? 0 : length;
}

void fpPlanPrologue(const uint8_t *code, size_t size, json_t *plan) {
  json_t *fixups = json_array();
  size_t length = measure(code, size, fixups);
  if (length) {
    json_t *prologue = json_array();
    for (size_t i = 0; i < length; ++i)
      json_array_append_new(prologue, json_integer(code[i]));
    json_object_set_new(plan, "prologue", prologue);
    json_object_set(plan, "fixups", fixups);
  }
  json_decref(fixups);
}

void fpWriteJump(uint8_t *at, const uint8_t *target) {
  int32_t distance = (int32_t)((intptr_t)target - (intptr_t)(at + JumpSize));
  at[0] = JumpOpcode;
  memcpy(at + 1, &distance, sizeof distance);
}

bool fpIsJump(uint64_t firstWord) { return (uint8_t)firstWord == JumpOpcode; }

static bool moveField(uint8_t *field, intptr_t change) {
  int32_t distance;
  memcpy(&distance, field, sizeof distance);
  int64_t moved = distance + change;
  if (moved < INT32_MIN || moved > INT32_MAX)
    return false;

  distance = (int32_t)moved;
  memcpy(field, &distance, sizeof distance);
  return true;
}

// A pointer to an object that is returned is the first argument already.
uint8_t *fpFinishStub(const FpPatch *patch, uint8_t *stub, size_t length) {
  assert(FpPrologueInStub + length + JumpSize <= StubSize);
  uint8_t *original = stub + FpPrologueInStub;
  const json_t *fixups = json_object_get(patch->plan, "fixups");
  for (size_t i = 0; i < json_array_size(fixups); ++i)
    if (!moveField(original + json_integer_value(json_array_get(fixups, i)),
                   (intptr_t)patch->entry - (intptr_t)original))
      return NULL;
  fpWriteJump(original + length, patch->entry + length);

  // clang-format off
  static const uint8_t code[] = {
      0xf3, 0x0f, 0x7e, 0x05, 8,  0, 0, 0, // movq context(%rip), %xmm0
      0xff, 0x25,             10, 0, 0, 0, // jmp *hook(%rip)
      0xcc, 0xcc,                          // Aligns those two words.
  };
  // clang-format on
  stub = mempcpy(stub, code, sizeof code);
  stub = mempcpy(stub, (const void *)&patch->context, sizeof patch->context);
  memcpy(stub, (const void *)&patch->hook, sizeof patch->hook);
  return original;
}

uintptr_t *fpResumeAddress(void *context) {
  return (uintptr_t *)&((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}

__asm__(".pushsection .text.fpCallInOwnFrame, \"ax\"\n"
        ".globl fpCallInOwnFrame\n"
        ".hidden fpCallInOwnFrame\n"
        ".type fpCallInOwnFrame, @function\n"
        "fpCallInOwnFrame:\n"
        "  .cfi_startproc\n"
        "  .cfi_personality 0x1b, fpPersonality\n" // 32 bits, relative
        "  push %rax\n"                            // aligns the stack
        "  .cfi_adjust_cfa_offset 8\n"
        "  call *%rsi\n"
        "  pop %rcx\n"
        "  .cfi_adjust_cfa_offset -8\n"
        "  ret\n"
        "  .cfi_endproc\n"
        ".size fpCallInOwnFrame, . - fpCallInOwnFrame\n"
        ".popsection");

bool fpReadRegisters(pid_t thread, FpRegisters *registers) {
  struct user_regs_struct all;
  if (ptrace(PTRACE_GETREGS, thread, NULL, &all) != 0)
    return false;
  *registers = (FpRegisters){
      .values = {all.rax, all.rdx, all.rcx, all.rbx, all.rsi, all.rdi, all.rbp,
                 all.rsp, all.r8, all.r9, all.r10, all.r11, all.r12, all.r13,
                 all.r14, all.r15, all.rip},
      .count = 17,
      .next = all.rip};
  return true;
}

void fpListLoadedAddresses(const uint8_t *code, size_t size, uint64_t address,
                           FpAddresses *addresses) {
  ZydisDecodedInstruction next;
  for (size_t at = 0; at < size && decode(code + at, size - at, &next);) {
    if (next.meta.category == ZYDIS_CATEGORY_RET ||
        next.meta.category == ZYDIS_CATEGORY_UNCOND_BR)
      return;

    at += next.length;
    bool isRelative = next.attributes & ZYDIS_ATTRIB_IS_RELATIVE;
    if (next.mnemonic == ZYDIS_MNEMONIC_LEA && isRelative)
      FP_PUSH(*addresses, address + at + (uint64_t)next.raw.disp.value);
    else if (next.mnemonic == ZYDIS_MNEMONIC_MOV && next.raw.imm[0].size)
      FP_PUSH(*addresses, next.raw.imm[0].value.u);
  }
}
