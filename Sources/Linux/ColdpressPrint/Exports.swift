@_exported import ColdpressLayout
@_exported import ColdpressScan
