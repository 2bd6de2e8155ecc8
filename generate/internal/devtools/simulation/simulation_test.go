package main

import (
	"runtime"
	"strings"
	"testing"
)

func TestCheckoutPassesFixedSeeds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stories record POSIX paths and shell commands")
	}
	var output strings.Builder
	failedCount, err := runSeeds(runConfig{firstSeed: 1, seedCount: 20, parallelism: runtime.NumCPU()}, &output)
	if err != nil {
		t.Fatal(err)
	}
	if failedCount > 0 {
		t.Error(output.String())
	}
}
