package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

type runConfig struct {
	binary      string
	firstSeed   uint64
	seedCount   uint64
	parallelism int
	keep        bool
	shrink      bool
	summaryOnly bool
}

// runSeeds plays one story for each seed, prints the failures to output, and returns the number of failed stories.
func runSeeds(config runConfig, output io.Writer) (failedCount int, err error) {
	env, err := createEnvironment(config.binary)
	if err != nil {
		return 0, err
	}
	if !config.keep {
		defer env.removeDirectories()
	}
	runStart := time.Now()
	seedsByKind := map[string][]uint64{}
	var mutex sync.Mutex
	var group errgroup.Group
	group.SetLimit(max(1, config.parallelism))
	for offset := range config.seedCount {
		group.Go(func() error {
			s := playStory(env, config.firstSeed+offset, nil, config.keep && !config.shrink)
			if len(s.failures) == 0 {
				return nil
			}
			kinds := s.listFailureKinds()
			if config.shrink {
				s = shrinkStory(s, config.keep)
			}
			mutex.Lock()
			defer mutex.Unlock()
			failedCount++
			for _, kind := range kinds {
				seedsByKind[kind] = append(seedsByKind[kind], s.seed)
			}
			if config.summaryOnly {
				return nil
			}
			_, err := io.WriteString(output, s.formatFailures(config.keep))
			return err
		})
	}
	err = group.Wait()
	elapsed := time.Since(runStart).Round(time.Second)
	fmt.Fprintf(output, "%d of %d stories failed in %s\n", failedCount, config.seedCount, elapsed)
	for _, kind := range slices.Sorted(maps.Keys(seedsByKind)) {
		seeds := slices.Sorted(slices.Values(seedsByKind[kind]))
		fmt.Fprintf(output, "%6d  %-24s first seeds: %v\n", len(seeds), kind, seeds[:min(len(seeds), 8)])
	}
	return failedCount, err
}

// playStory plays and checks the story of seed without the steps whose indexes are in skippedSteps.
// It removes the story's directory, unless the story fails and keep is set.
func playStory(env *environment, seed uint64, skippedSteps []int, keep bool) (s *story) {
	s = newStory(env, seed)
	defer func() {
		switch value := recover().(type) {
		case nil:
		case failure:
			s.failures = append(s.failures, value)
		default:
			panic(fmt.Sprintf("seed %d: %v", seed, value))
		}
		if len(s.failures) == 0 || !keep {
			os.RemoveAll(s.directory)
		}
	}()
	s.createTeam()
	s.playSteps(skippedSteps)
	s.checkInvariants()
	return s
}

// shrinkStory drops each step without which a failure of the same kind as the first one remains.
func shrinkStory(original *story, keep bool) *story {
	var skippedSteps []int
	for index := original.stepCount - 1; index >= 0; index-- {
		candidate := append(slices.Clone(skippedSteps), index)
		s := playStory(original.env, original.seed, candidate, false)
		if slices.Contains(s.listFailureKinds(), original.failures[0].kind) {
			skippedSteps = candidate
		}
	}
	return playStory(original.env, original.seed, skippedSteps, keep)
}

func (s *story) listFailureKinds() []string {
	kinds := map[string]bool{}
	for _, each := range s.failures {
		kinds[each.kind] = true
	}
	return slices.Sorted(maps.Keys(kinds))
}

func (s *story) formatFailures(isKept bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "=== seed %d\n", s.seed)
	for _, each := range s.failures {
		fmt.Fprintf(&text, "FAIL %s: %s\n", each.kind, each.message)
	}
	text.WriteString(strings.Join(s.narrative, "\n") + "\n\n")
	result := strings.ReplaceAll(text.String(), s.directory+string(filepath.Separator), "")
	if isKept {
		result += "kept in " + s.directory + "\n\n"
	}
	return result
}
