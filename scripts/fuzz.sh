#!/bin/bash
# Fuzzes the parsers with libFuzzer under AddressSanitizer: scripts/fuzz.sh [TARGET...]
# Each target runs for FUZZ_SECONDS (default 180); with 0 it only runs its corpus.
# Corpora, logs and findings stay in .build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

work=.build/fuzz
targets=("$@")
((${#targets[@]})) || targets=(text frames payload locks typed shares index archive vault pictures reader kit)
seconds=${FUZZ_SECONDS:-180}
# A few inputs are not worth the time that optimising takes.
if ((seconds)); then effort=-max_total_time=$seconds build=release; else effort=-runs=0 build=debug; fi

make --silent .build/words/CompileWords
COLDPRESS_FUZZ=1 swift build -c $build --product coldpress-fuzz --scratch-path "$work/build" \
    --sanitize=address --sanitize=fuzzer -Xswiftc -enable-testing -Xlinker --export-dynamic

FUZZ_SCRATCH=$(mktemp -d -p /dev/shm)
export FUZZ_SCRATCH
trap 'chmod -R u+rwx "$FUZZ_SCRATCH"; rm -rf "$FUZZ_SCRATCH"' EXIT

status=0
for target in "${targets[@]}"; do
    corpus=$work/corpus/$target
    mkdir -p "$corpus"
    if [[ $target == pictures ]]; then .build/venv/bin/python Fuzz/seed_pictures.py "$corpus"; fi
    # The Swift runtime keeps some memory for good, which the leak check would report.
    if FUZZ_TARGET=$target ASAN_OPTIONS=detect_leaks=0 "$work/build/$build/coldpress-fuzz" "$corpus" \
        "$effort" -timeout=30 -rss_limit_mb=2048 \
        -artifact_prefix="$work/$target-" 2>"$work/$target.log"; then
        echo "$target: $(tail -n 1 "$work/$target.log")"
    else
        echo "$target: FAILED; see $work/$target.log"
        status=1
    fi
done
exit $status
