// Command simulation plays seeded stories of a team's work against real git, and compares the reports of an octimings
// binary with the costs that it knows by construction. It shares no logic with the product.
//
//	go run ./generate/internal/devtools/simulation -first-seed 1 -count 2000
//	go run ./generate/internal/devtools/simulation -first-seed 17 -count 1 -shrink -keep
//
// It needs git 2.38 or later. It exits with 1 if a story fails.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
)

func main() {
	var config runConfig
	flag.StringVar(&config.binary, "binary", "", "`path` of the octimings binary (default: build this checkout)")
	flag.Uint64Var(&config.firstSeed, "first-seed", 1, "first seed")
	flag.Uint64Var(&config.seedCount, "count", 20, "number of seeds")
	flag.IntVar(&config.parallelism, "parallel", runtime.NumCPU(), "number of stories that run concurrently")
	flag.BoolVar(&config.keep, "keep", false, "keep the directory of each failing story")
	flag.BoolVar(&config.shrink, "shrink", false, "drop the steps that a story's first failure does not need")
	flag.BoolVar(&config.summaryOnly, "summary", false, "print only the counts of failures")
	flag.Parse()

	failedCount, err := runSeeds(config, os.Stdout)
	if err != nil {
		fmt.Fprintln(os.Stderr, "simulation:", err)
		os.Exit(2)
	}
	if failedCount > 0 {
		os.Exit(1)
	}
}
