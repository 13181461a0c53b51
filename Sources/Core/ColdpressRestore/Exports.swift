@_exported import ColdpressFormat
@_exported import QRReader
