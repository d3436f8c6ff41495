#include "watch/prologue.h"

#include <Zydis/Zydis.h>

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

/// Returns the length of the instructions to move, or 0.
static size_t measure(const uint8_t *code, size_t size, json_t *fixups) {
  const unsigned wide = 32;
  size_t length = 0;
  while (length < FpJumpSize) {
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
