@_exported import ColdpressBase
