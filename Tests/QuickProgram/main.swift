// coldpress with key derivations that cost nothing, so that tests can make hundreds of backups.
// It protects nothing, and is never installed.

import ColdpressCLI
import ColdpressKit

await Program.main(
    costs: KeyCosts(
        pbkdf2: try KeyDerivation(.pbkdf2(rounds: 1000)),
        argon2id: try KeyDerivation(.argon2id(passes: 1, memoryKiB: 64))))
