@_exported import ColdpressKit
