package main

import (
	"maps"
	"testing"
	"time"
)

func TestOracleAssignsCallsToCommits(t *testing.T) {
	first, second := &commit{subject: "first"}, &commit{subject: "second"}
	edit := func(c *commit, lineCount int) *fileEdit { return &fileEdit{commit: c, lineCount: lineCount} }
	owner := &session{machine: &machine{}}
	early, late := &turn{session: owner}, &turn{session: owner}
	subagent := &turn{session: owner, parent: early}
	p, sharedTask := &plan{}, &task{}

	for name, test := range map[string]struct {
		calls    []*modelCall
		expected map[*commit]float64
	}{
		"a patch is shared by lines, also with the call before it": {
			[]*modelCall{
				{cost: 4, turn: early}, {cost: 8, turn: early, edits: []*fileEdit{edit(first, 3), edit(nil, 1)}},
			},
			map[*commit]float64{first: 9, nil: 3},
		},
		"a call skips an uncommitted edit": {
			[]*modelCall{
				{cost: 1, turn: early}, {cost: 2, turn: early, edits: []*fileEdit{edit(nil, 1)}},
				{cost: 4, turn: early, commit: first},
			},
			map[*commit]float64{first: 5, nil: 2},
		},
		"a call before only uncommitted edits is uncommitted": {
			[]*modelCall{
				{cost: 1, turn: early, commit: first}, {cost: 2, turn: early},
				{cost: 4, turn: early, edits: []*fileEdit{edit(nil, 1)}},
			},
			map[*commit]float64{first: 1, nil: 6},
		},
		"a subagent without edits uses its parent's turn, and no other": {
			[]*modelCall{
				{cost: 1, turn: early, commit: first}, {cost: 2, turn: subagent}, {cost: 4, turn: late, commit: second},
			},
			map[*commit]float64{first: 3, second: 4},
		},
		"a task spans turns": {
			[]*modelCall{
				{cost: 1, turn: early, task: sharedTask}, {cost: 2, turn: early, commit: first},
				{cost: 4, turn: late, task: sharedTask, commit: second},
			},
			map[*commit]float64{first: 2, second: 5},
		},
		"a final review goes to the plan's last commit": {
			[]*modelCall{{cost: 1, turn: early, plan: p, commit: first}, {cost: 2, turn: late, plan: p}},
			map[*commit]float64{first: 3},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for index, call := range test.calls {
				call.start = startTime.Add(time.Duration(index) * callInterval)
			}
			v := &view{}
			(&story{calls: test.calls}).computeCosts(v)
			if !maps.EqualFunc(v.commitCosts, test.expected, isSameCost) {
				t.Errorf("commitCosts = %v, expected %v (first = %p)", v.commitCosts, test.expected, first)
			}
		})
	}
}

func TestRangeCountsOriginalAndSquashOnce(t *testing.T) {
	original := &commit{}
	squash := &commit{originals: []*commit{original}}
	v := &view{commitCosts: map[*commit]float64{original: 2, squash: 1}}
	if actual := v.sumCommitCosts(squash, original); actual != 3 {
		t.Errorf("sumCommitCosts = %g, expected 3", actual)
	}
}
