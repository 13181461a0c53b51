#!/bin/bash
# Builds the target ColdpressWasm of Package.swift, and links it into FOLDER/coldpress.wasm and FOLDER/paper.wasm.
# Usage: build.sh FOLDER, which has the sources/ that fetch.sh made and boundary.py's Boundary.swift.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
toolchain=$(dirname "$(realpath "$(command -v swiftc)")")
target=wasm32-unknown-none-wasm
cd "$1"

make --silent --jobs "$(nproc)" --file "$project/scripts/wasm/libraries.mk" TOOLCHAIN="$toolchain" PROJECT="$project"

# Usage: build NAME [OPTION OF SWIFT BUILD]...
build() {
    COLDPRESS_WASM=$PWD swift build --package-path "$project" --scratch-path "$1.build" --triple $target -c release \
        --target ColdpressWasm "${@:2}"

    # The stack comes first, so that overflowing it traps and overwrites nothing.
    "$toolchain/wasm-ld" --entry=_initialize --stack-first -z stack-size=1048576 --max-memory=4294967296 --strip-all --compress-relocations \
        /usr/lib/wasm32-wasi/crt1-reactor.o "$1.build/$target"/release/ColdpressWasm.build/*.o host/*.o libraries.a \
        "$toolchain/../lib/swift/embedded/$target/libswiftUnicodeDataTables.a" /usr/lib/wasm32-wasi/libc.a \
        /usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a -o "$1.wasm"

    # No browser has these system calls, so the app would not start.
    if grep -q wasi_snapshot_preview1 "$1.wasm"; then
        rm "$1.wasm"
        echo "This wasi-libc makes a system call that Sources/Apps/CHost/runtime.c has no stand-in for." >&2
        return 1
    fi
}

# For paper, the core only restores, and is built to be small.
build paper -Xswiftc -Osize -Xswiftc -DPAPER &
build coldpress
wait $!
