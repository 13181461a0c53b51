#!/bin/bash
# Builds Sources/Core and Sources/Apps/ColdpressWasm, as Embedded Swift, into FOLDER/coldpress.wasm.
# Usage: build.sh FOLDER, which has the sources/ that fetch.sh made and boundary.py's Boundary.swift.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
toolchain=$(dirname "$(realpath "$(command -v swiftc)")")
target=wasm32-unknown-none-wasm
cd "$1"

make --silent --jobs "$(nproc)" --file "$project/scripts/wasm/libraries.mk" TOOLCHAIN="$toolchain" libraries.a

entry=$project/Sources/Apps/ColdpressWasm
if [[ -f coldpress.wasm && -z $(find libraries.a Boundary.swift "$entry" "$project"/{Sources/Core,scripts/wasm} -newer coldpress.wasm) ]]; then
    exit
fi

swift=(swiftc -target "$target" -enable-experimental-feature Embedded -swift-version 6 -package-name coldpress
    -wmo -O -parse-as-library -warnings-as-errors -module-cache-path modules -file-prefix-map "$project=." -I .
    -I "$entry/CHost" -Xcc -msimd128 -Xcc -D__wasi__ -Xcc -isystem/usr/include/wasm32-wasi -Xcc -Iinclude)
for library in CArchive CLZMA CNettle CQREncode CSodium CZlib CZxcvbn; do swift+=(-I "$project/Sources/Linux/$library"); done

# Embedded Swift makes all machine code in the last module. A module is compiled again if it, or one before it, changed.
changed=
for name in ColdpressBase ColdpressCrypto ColdpressFormat QRReader ColdpressBinder ColdpressRestore ColdpressLayout; do
    folder=$project/Sources/Core/$name
    [[ -z $changed && $name.swiftmodule -nt libraries.a && -z $(find "$folder" -newer "$name.swiftmodule") ]] && continue
    changed=yes
    mapfile -t files < <(find "$folder" -name '*.swift' | LC_ALL=C sort)
    "${swift[@]}" -module-name "$name" -emit-module -o "$name.swiftmodule" "${files[@]}"
done
mapfile -t files < <(find "$entry" -name '*.swift' | LC_ALL=C sort)
"${swift[@]}" -module-name ColdpressWasm -Xfrontend -function-sections -c -o swift.o "${files[@]}" Boundary.swift

objects=(swift.o)
for file in "$entry"/CHost/*.c; do
    objects+=("$(basename "$file" .c).o")
    "$toolchain/clang" --target=wasm32-wasi -nostdlibinc -isystem /usr/include/wasm32-wasi -isystem include -O2 -Wall -Werror \
        -c "$file" -o "${objects[-1]}"
done

# The stack comes first, so that overflowing it traps and overwrites nothing.
"$toolchain/wasm-ld" --entry=_initialize --stack-first -z stack-size=1048576 --max-memory=4294967296 --strip-all --compress-relocations \
    /usr/lib/wasm32-wasi/crt1-reactor.o "${objects[@]}" libraries.a \
    "$toolchain/../lib/swift/embedded/$target/libswiftUnicodeDataTables.a" /usr/lib/wasm32-wasi/libc.a \
    /usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a -o coldpress.wasm

# No browser has these system calls, so the app would not start.
if grep -q wasi_snapshot_preview1 coldpress.wasm; then
    rm coldpress.wasm
    echo "This wasi-libc makes a system call that $entry/CHost/runtime.c has no stand-in for." >&2
    exit 1
fi
