package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// story is the state of one seed: the team, its repositories, and the true purpose of every model call.
type story struct {
	env       *environment
	seed      uint64
	directory string
	random    *rand.Rand
	now       time.Time
	stepCount int
	features  features

	remote        string
	forge         *machine
	machines      []*machine
	branches      []*branch         // feature branches
	commits       map[int64]*commit // by author time, which is unique and which every rewrite preserves
	mainRevision  int               // incremented whenever main changes on the remote
	plans         []*plan
	calls         []*modelCall // in order of start time
	markers       []*marker
	usedCosts     map[int]bool
	serial        int
	hasHiddenText bool // an unattended save has run

	narrative []string
	failures  []failure
}

// features are the options that a seed enables for its whole story.
type features struct {
	worktrees      bool
	manualCommits  bool
	identicalText  bool // identical files and subjects on different branches
	maskedNames    bool
	unattendedOnly bool // every save is unattended
	separateLogs   bool // each machine also saves to a directory of its own
}

// failure is a violated invariant. A step that cannot continue panics with one, and playStory recovers it.
type failure struct{ kind, message string }

// stepKind is one kind of event. Its play function returns false if the story's state does not permit the event.
type stepKind struct {
	weight int
	play   func(*story) bool
}

// coreSteps are enabled in every story. Each of optionalSteps is enabled in half of the stories.
var (
	coreSteps = []stepKind{
		{3, (*story).playNewBranch}, {4, (*story).playBranchWork}, {3, (*story).playIntegration},
		{1, (*story).playPush}, {1, (*story).playSave},
	}
	optionalSteps = []stepKind{
		{2, (*story).playMainWork}, {2, (*story).playStackedBranch}, {1, (*story).playDiscardedWork},
		{1, (*story).playQuestion}, {2, (*story).playAmend}, {2, (*story).playRebase}, {2, (*story).playFixup},
		{2, (*story).playCherryPick}, {2, (*story).playMergeFromMain}, {1, (*story).playRevert},
		{1, (*story).playResetSquash}, {2, (*story).playWorktreeRemoval}, {1, (*story).playAbandonment},
		{1, (*story).playGarbageCollection}, {1, (*story).playRename}, {1, (*story).playAlias},
		{2, (*story).playPrune},
	}
	planSteps = []stepKind{
		{3, (*story).playNewPlan}, {9, (*story).playPlanExecution}, {8, (*story).playPlanEdit},
		{2, (*story).playPlanMove}, {2, (*story).playPlanReplacement}, {2, (*story).playSave},
	}
)

func newStory(env *environment, seed uint64) *story {
	return &story{
		env: env, seed: seed, directory: filepath.Join(env.directory, strconv.FormatUint(seed, 10)),
		random: rand.New(rand.NewPCG(seed, 0)), now: startTime.Add(time.Hour),
		commits: map[int64]*commit{}, usedCosts: map[int]bool{},
	}
}

// playSteps plays the story. Each step has its own random source, so that skipping one changes the others little.
func (s *story) playSteps(skippedSteps []int) {
	kinds := slices.Clone(coreSteps)
	for _, kind := range optionalSteps {
		if s.drawChance(50) {
			kinds = append(kinds, kind)
		}
	}
	if s.drawChance(50) {
		kinds = append(kinds, planSteps...)
	}
	var weightedKinds []stepKind
	for _, kind := range kinds {
		weightedKinds = append(weightedKinds, slices.Repeat([]stepKind{kind}, kind.weight)...)
	}
	s.stepCount = 4 + s.random.IntN(maxStepCount-3)
	for index := range s.stepCount {
		if slices.Contains(skippedSteps, index) {
			continue
		}
		s.random = rand.New(rand.NewPCG(s.seed, uint64(index+1)))
		s.now = s.now.Add(pick(s, []time.Duration{time.Minute, 20 * time.Minute, 3 * time.Hour, 20 * time.Hour}))
		s.narrate("step %d, %s", index, s.now.Format("Jan 2 15:04"))
		for isPlayed := false; !isPlayed; {
			isPlayed = pick(s, weightedKinds).play(s)
		}
	}
	s.random = rand.New(rand.NewPCG(s.seed, maxStepCount+1))
	s.playEnding()
}

// playEnding saves all unsaved work. The forge may then squash a branch, which no save has seen.
func (s *story) playEnding() {
	s.narrate("ending")
	s.now = s.now.Add(time.Hour)
	for _, b := range s.listBranches((*branch).isOpen) {
		if len(b.commits) > 0 && s.drawChance(50) {
			s.pushBranch(b)
		}
	}
	for _, index := range s.random.Perm(len(s.machines)) {
		s.saveIfNeeded(s.machines[index])
	}
	candidates := s.listBranches(func(b *branch) bool { return b.isPushed && b.parent == nil && b.canSquash() })
	if len(candidates) > 0 && s.drawChance(40) {
		b := pick(s, candidates)
		s.pushBranch(b)
		s.squashOnForge(b)
	}
}

func (s *story) narrate(format string, args ...any) {
	s.narrative = append(s.narrative, fmt.Sprintf(format, args...))
}

func (s *story) addFailure(kind, format string, args ...any) {
	s.failures = append(s.failures, failure{kind, fmt.Sprintf(format, args...)})
}

// abortOnError ends the story if the simulation's own operation failed.
func abortOnError(err error) {
	if err != nil {
		panic(failure{"simulation-error", err.Error()})
	}
}

// drawChance returns true with a probability of percent/100.
func (s *story) drawChance(percent int) bool { return s.random.IntN(100) < percent }

func (s *story) nextSerial() int {
	s.serial++
	return s.serial
}

func pick[T any](s *story, values []T) T { return values[s.random.IntN(len(values))] }

func filter[T any](values []T, isKept func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool { return !isKept(value) })
}
