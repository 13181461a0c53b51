@_exported import ColdpressSystem
