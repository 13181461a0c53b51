@_exported import ColdpressCrypto
