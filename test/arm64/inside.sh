#!/bin/bash
# The first process of the machine that scripts/test-arm64.sh boots.
set -eu
mount -t proc proc /proc
mount -t devtmpfs dev /dev
ln -s /proc/self/fd /dev/fd
ln -s /proc/self/fd/0 /dev/stdin
ln -sf bash /bin/sh
cd /work
export HOME=/tmp PYTHONPATH=/work/packages:/work/enzyme
export PATH=/work/packages/mlir_fixpoint/bin:/usr/lib/llvm-22/bin:/usr/bin:/bin

# expect STATUS TEXT COMMAND...
expect() {
  local status=0 began=$SECONDS
  timeout 1200 "${@:3}" >output 2>&1 </dev/null || status=$?
  if [ "$status" != "$1" ] || ! grep -qE -e "$2" output; then
    cat output
    echo "inside.sh: expected status $1 and '$2', not status $status, from: ${*:3}"
    failed=true
  else
    echo "inside.sh: passed in $((SECONDS - began)) s: ${*:3:3}"
  fi
}
failed=false

expect 0 'paca.* bti' cat /proc/cpuinfo
expect 0 PASSED ./host-processor
expect 0 PASSED ./host-patch

dead=cases/mlir/dead_loop_addi.mlir
expect 70 'endless rewrite loop: fold:arith.addi' mlir-fixpoint run -- mlir-opt --canonicalize $dead
expect 0 'cut the loop' mlir-fixpoint run --fix -- mlir-opt --canonicalize $dead
expect 0 'For a permanent fix' mlir-fixpoint fix --neighbours 1 --patience 0 -o loop.guards -- \
  mlir-opt --canonicalize $dead
expect 0 small.mlir mlir-fixpoint reduce --patience 0 $dead -o small.mlir -- mlir-opt --canonicalize {}
expect 70 'whole set: .*arith.addi' mlir-fixpoint sweep --patience 0 --trials 4 --generate 200 -- \
  mlir-opt --canonicalize $dead

# Its patterns are made by a function that returns an object.
cat >pdl.mlir <<'END'
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32, %b: i32) -> i32 {
    %0 = arith.subi %a, %b : i32
    return %0 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.with_pdl_patterns %root : !transform.any_op {
    ^bb0(%all: !transform.any_op):
      pdl.pattern @subtraction : benefit(1) {
        %operands = operands
        %types = types
        %op = operation "arith.subi"(%operands : !pdl.range<value>) -> (%types : !pdl.range<type>)
        rewrite %op with "transform.dialect"
      }
      sequence %all : !transform.any_op failures(propagate) {
      ^bb1(%inner: !transform.any_op):
        %found = pdl_match @subtraction in %inner : (!transform.any_op) -> !transform.any_op
        transform.debug.emit_remark_at %found, "matched" : !transform.any_op
      }
    }
    transform.yield
  }
}
END
expect 0 'remark: matched' mlir-fixpoint run --allow-unwatched -- mlir-opt --transform-interpreter pdl.mlir

# The first stack leads through the agent, whose return addresses are signed.
expect 70 '#[0-9]+ +mlir::applyPatternsGreedily' mlir-fixpoint run --notice-after 3 --patience 5 -- \
  mlir-opt --canonicalize $dead
expect 71 'OpToOpPassAdaptor::run' mlir-fixpoint run --max-pass-seconds 5 -- \
  mlir-opt --int-range-optimizations cases/passes/range_creeps_in_while.mlir
expect 0 "in pass 'canonicalize'; seen: .*arith.addi" sh -c \
  "mlir-opt --canonicalize $dead & sleep 15; mlir-fixpoint inspect \$!; kill \$!"

founding=(cases/enzyme/cast_of_stack.mlir 'transform-interpreter,enzyme-hlo-remove-transform')
enzyme=(python3 cases/runners/enzyme_opt.py)
expect 70 'endless rewrite loop: .*ConvertConcat' mlir-fixpoint run -- "${enzyme[@]}" "${founding[@]}"
expect 0 "built-in guard 'convert-concat'" mlir-fixpoint run --fix -- "${enzyme[@]}" "${founding[@]}"
expect 70 'whole set: .*ConvertConcat' mlir-fixpoint sweep --patience 0 --trials 0 "${founding[0]}" -- \
  "${enzyme[@]}" {} "${founding[1]}"

cat >block.py <<'END'
import sys, mlir_fixpoint
sys.path.append("cases/runners")
from enzyme_opt import compiler
with mlir_fixpoint.watch():
    compiler.run_pass_pipeline([], open(sys.argv[1]).read(), "enzyme," + sys.argv[2])
END
expect 1 'started at /work/block.py:5' python3 block.py "${founding[@]}"

# With Yama, a user may trace only descendants. A block's watcher is no ancestor of what it watches.
echo 1 >/proc/sys/kernel/yama/ptrace_scope
chmod 1777 /tmp
export XDG_CACHE_HOME=/tmp/user
as_user=(python3 -c 'import os, sys; os.setgid(1000); os.setuid(1000); os.execvp(sys.argv[1], sys.argv[1:])')
cat >child.py <<'END'
import subprocess, sys, mlir_fixpoint
with mlir_fixpoint.watch(max_pass_seconds=5):
    subprocess.run(sys.argv[1:])
END
expect 1 'OpToOpPassAdaptor::run' "${as_user[@]}" python3 child.py \
  mlir-opt --int-range-optimizations cases/passes/range_creeps_in_while.mlir
expect 0 'kernel.yama.ptrace_scope' "${as_user[@]}" sh -c \
  "mlir-opt --canonicalize $dead & sleep 15; mlir-fixpoint inspect \$!; kill \$!"

$failed || echo "inside.sh: all passed"
