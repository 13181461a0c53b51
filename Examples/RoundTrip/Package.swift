// swift-tools-version: 6.2

import PackageDescription

let package = Package(
    name: "RoundTrip",
    dependencies: [
        // An app of your own gives the repository's URL here, and a version.
        .package(name: "coldpress", path: "../..")
    ],
    targets: [
        .executableTarget(
            name: "RoundTrip", dependencies: [.product(name: "ColdpressKit", package: "coldpress")])
    ]
)
