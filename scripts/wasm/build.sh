#!/bin/bash
# Builds the target ColdpressWasm of Package.swift, and links it into FOLDER/coldpress.wasm.
# Usage: build.sh FOLDER, which has the sources/ that fetch.sh made and boundary.py's Boundary.swift.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
toolchain=$(dirname "$(realpath "$(command -v swiftc)")")
target=wasm32-unknown-none-wasm
cd "$1"

make --silent --jobs "$(nproc)" --file "$project/scripts/wasm/libraries.mk" TOOLCHAIN="$toolchain" PROJECT="$project"
COLDPRESS_WASM=$PWD swift build --package-path "$project" --scratch-path swift --triple $target -c release --target ColdpressWasm

# The stack comes first, so that overflowing it traps and overwrites nothing.
"$toolchain/wasm-ld" --entry=_initialize --stack-first -z stack-size=1048576 --max-memory=4294967296 --strip-all --compress-relocations \
    /usr/lib/wasm32-wasi/crt1-reactor.o swift/$target/release/ColdpressWasm.build/*.o host/*.o libraries.a \
    "$toolchain/../lib/swift/embedded/$target/libswiftUnicodeDataTables.a" /usr/lib/wasm32-wasi/libc.a \
    /usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a -o coldpress.wasm

# No browser has these system calls, so the app would not start.
if grep -q wasi_snapshot_preview1 coldpress.wasm; then
    rm coldpress.wasm
    echo "This wasi-libc makes a system call that Sources/Apps/CHost/runtime.c has no stand-in for." >&2
    exit 1
fi
