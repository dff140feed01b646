"""Stand-ins, faults and labelled data that the tests and the benchmarks both use."""
