// swift-tools-version: 6.2

import PackageDescription

/// A C library from the system: a module map under `Sources/System`, and the Debian package behind it.
func system(_ name: String, pkgConfig: String? = nil, apt: String) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

let package = Package(
    name: "coldpress",
    products: [
        .library(name: "ColdpressKit", targets: ["ColdpressKit"]),
        .executable(name: "coldpress", targets: ["coldpress"]),
    ],
    targets: [
        system("CArchive", apt: "libarchive-dev"),
        system("CHEIF", apt: "libheif1"),
        system("CISAL", apt: "libisal-dev"),
        system("CLZMA", apt: "liblzma-dev"),
        system("CNettle", apt: "nettle-dev"),
        system("CPangoCairo", pkgConfig: "pangocairo", apt: "libpango1.0-dev"),
        system("CPNGSimplified", apt: "libpng-dev"),
        system("CQREncode", apt: "libqrencode-dev"),
        system("CSodium", apt: "libsodium-dev"),
        system("CTIFF", apt: "libtiff-dev"),
        system("CTurboJPEG", apt: "libturbojpeg0-dev"),
        system("CWebP", apt: "libwebp-dev"),
        system("CZBar", apt: "libzbar-dev"),
        system("CSQLite", apt: "libsqlite3-dev"),
        system("CZlib", apt: "zlib1g-dev"),
        system("CZxcvbn", apt: "libzxcvbn-dev"),
        .target(name: "CLinux", path: "Sources/System/CLinux"),
        .target(
            name: "CPNGWriter", path: "Sources/System/CPNGWriter", linkerSettings: [.linkedLibrary("png")]),

        .target(name: "ColdpressBase", dependencies: ["CLinux"]),
        .target(name: "ColdpressCrypto", dependencies: ["ColdpressBase", "CNettle", "CSodium", "CZxcvbn"]),
        .target(
            name: "ColdpressFormat",
            dependencies: ["ColdpressBase", "ColdpressCrypto", "CISAL", "CLZMA", "CZlib"]),
        .target(
            name: "ColdpressPrint",
            dependencies: ["ColdpressBase", "ColdpressFormat", "CPangoCairo", "CPNGWriter", "CQREncode"]),
        .target(
            name: "ColdpressVault",
            dependencies: ["ColdpressBase", "ColdpressCrypto", "ColdpressFormat", "CSQLite"]),
        .target(name: "QRReader"),
        .target(
            name: "ColdpressScan",
            dependencies: [
                "ColdpressBase", "ColdpressCrypto", "ColdpressFormat", "QRReader", "CHEIF", "CPNGSimplified",
                "CTIFF",
                "CTurboJPEG", "CWebP", "CZBar",
            ]),
        .target(
            name: "ColdpressKit",
            dependencies: [
                "ColdpressBase", "ColdpressCrypto", "ColdpressFormat", "ColdpressPrint", "ColdpressScan",
                "QRReader", "ColdpressVault", "CArchive",
            ],
            resources: [.embedInCode("../../Examples/rescue.py")]),

        .target(name: "ColdpressCLI", dependencies: ["ColdpressKit", "CLinux"]),
        .executableTarget(name: "coldpress", dependencies: ["ColdpressCLI"]),
        .executableTarget(
            name: "coldpress-quick", dependencies: ["ColdpressCLI", "ColdpressKit"],
            path: "Tests/QuickProgram"),

        .testTarget(name: "ColdpressKitTests", dependencies: ["ColdpressKit", "TestSupport"]),
        .testTarget(name: "ColdpressPrintTests", dependencies: ["ColdpressPrint"]),
        .target(name: "TestSupport", dependencies: ["ColdpressBase"], path: "Tests/Support"),
        .testTarget(name: "ColdpressBaseTests", dependencies: ["ColdpressBase", "TestSupport"]),
        .testTarget(name: "ColdpressCryptoTests", dependencies: ["ColdpressCrypto", "TestSupport"]),
        .testTarget(
            name: "ColdpressScanTests", dependencies: ["ColdpressScan", "TestSupport"]),
        .testTarget(name: "ColdpressFormatTests", dependencies: ["ColdpressFormat", "TestSupport"]),
        .testTarget(name: "QRReaderTests", dependencies: ["QRReader", "CQREncode"]),
        .testTarget(name: "ColdpressVaultTests", dependencies: ["ColdpressVault"]),
    ]
)

// This target links only with the flags of scripts/fuzz.sh.
if Context.environment["COLDPRESS_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(
            name: "coldpress-fuzz", dependencies: ["ColdpressKit"], path: "Fuzz",
            exclude: ["seed_pictures.py"]))
}
