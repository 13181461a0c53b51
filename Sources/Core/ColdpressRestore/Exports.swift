@_exported import ColdpressBinder
@_exported import QRReader
