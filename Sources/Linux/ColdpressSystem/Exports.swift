@_exported import ColdpressRestore
