import ColdpressCLI

await Program.main(costs: .standard)
