// An app imports ColdpressKit alone, and gets the public types of the modules beneath it.

@_exported import ColdpressBase
@_exported import ColdpressCrypto
@_exported import ColdpressFormat
@_exported import ColdpressPrint
@_exported import ColdpressScan
@_exported import ColdpressVault
