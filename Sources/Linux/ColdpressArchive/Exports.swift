@_exported import ColdpressPrint
