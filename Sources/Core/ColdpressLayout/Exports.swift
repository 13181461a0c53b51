@_exported import ColdpressFormat
