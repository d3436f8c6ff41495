name: mlir-fixpoint
description: Searches the rewrite patterns that a test suite reaches for endless loops. mlir-fixpoint must be on the PATH.

inputs:
  command:
    description: A shell line that runs the test suite.
    required: true
  base:
    description: A shell line that runs the suite on the build before the change. With it, only new loops fail, and the corpus is not saved.
    default: ""
  time:
    description: Seconds of search. The suites' own runs come on top.
    default: "120"
  options:
    description: More options for `mlir-fixpoint sweep`, parted by white space.
    default: ""
  name:
    description: Tells apart the caches and artifacts of several sweeps.
    default: sweep

runs:
  using: composite
  steps:
    - uses: actions/cache/restore@v5
      with:
        path: .mlir-fixpoint-corpus
        key: mlir-fixpoint-${{ inputs.name }}-corpus-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: mlir-fixpoint-${{ inputs.name }}-corpus-

    - shell: bash
      # As variables, the inputs cannot become part of this script.
      env:
        SWEEP_COMMAND: ${{ inputs.command }}
        SWEEP_BASE: ${{ inputs.base }}
        SWEEP_TIME: ${{ inputs.time }}
        SWEEP_OPTIONS: ${{ inputs.options }}
      run: |
        read -r -d '' -a options <<<"$SWEEP_OPTIONS" || true
        if [ -n "$SWEEP_BASE" ]; then
          options+=(--base "$SWEEP_BASE")
        fi
        mlir-fixpoint sweep --time "$SWEEP_TIME" --seed "$GITHUB_RUN_NUMBER" \
          --corpus .mlir-fixpoint-corpus --github --markdown "$GITHUB_STEP_SUMMARY" \
          "${options[@]}" -- sh -c "$SWEEP_COMMAND"

    - if: ${{ !cancelled() && inputs.base == '' }}
      uses: actions/cache/save@v5
      with:
        path: .mlir-fixpoint-corpus
        key: mlir-fixpoint-${{ inputs.name }}-corpus-${{ github.run_id }}-${{ github.run_attempt }}

    - if: ${{ failure() }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.name }}-findings-${{ github.run_attempt }}
        path: sweep-findings/
        if-no-files-found: ignore
