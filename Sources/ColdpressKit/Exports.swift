// An app imports ColdpressKit alone, and gets the public types of the modules beneath it.

@_exported import ColdpressArchive
@_exported import ColdpressBase
@_exported import ColdpressCrypto
@_exported import ColdpressFormat
@_exported import ColdpressLayout
@_exported import ColdpressPrint
@_exported import ColdpressRestore
@_exported import ColdpressScan
@_exported import ColdpressSystem
@_exported import ColdpressVault
