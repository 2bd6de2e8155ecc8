package worklog

import (
	"testing"

	"pgregory.net/rapid"

	"octimings/generate/internal/fact"
)

// drawDisagreeingRecord draws a record of one session, with any subset of its steps and arbitrary field values.
func drawDisagreeingRecord(t *rapid.T) *Log {
	s := session("a", "one", some[int64](t, 1, 2, 3)...)
	s.Title, s.Agent = oneOf(t, "", withheldTitle, "Fix [key]", "Fix tax", "Cart"), oneOf(t, "", "build", "plan")
	s.HeirID, s.IdleAt = oneOf(t, "", "f", "g"), oneOf(t, 0, toTime(5), toTime(6))
	s.RevertedFrom = oneOf(t, 0, toTime(1), toTime(2))
	s.Unitemised = oneOf(t, 0, 0.5, 12)
	s.Messages, s.Parts = map[string]int{"user": oneOf(t, 1, 2, 10)}, map[string]int{"text": oneOf(t, 1, 2)}
	s.Prompts = some(t, fact.Prompt{At: morning, Bytes: oneOf[int32](t, 5, 10), Synthetic: oneOf(t, true, false)})
	for i := range s.Steps {
		step := &s.Steps[i]
		step.Branch, step.Effort = oneOf(t, "", "main", "cart", "tax"), oneOf(t, "", "low", "high")
		step.AgentVersion = oneOf[int32](t, Undefined, UnknownVersion)
		step.FirstToken, step.Marks = oneOf(t, 0, step.Start+1, step.Start+2), some(t, step.Start+1, step.Start+2)
		step.Observed, step.Retries, step.Cost = oneOf(t, true, false), oneOf[int32](t, 0, 1), oneOf(t, 0.25, 1, 10)
		step.Tokens.Input = oneOf[int64](t, 0, 9, 10)
		step.Instructions = oneOf(t, nil, &fact.Instructions{SystemBytes: 1}, &fact.Instructions{SystemBytes: 2})
		if len(step.Marks) == 0 {
			step.Marks = nil
		}
		call := Call{File: oneOf(t, "", "a.js", "b.js"), Unprompted: oneOf(t, true, false)}
		call.Tool, call.Start, call.End = "task", step.Start, oneOf(t, 0, step.Start+1, step.End)
		call.Dispatch = &fact.Dispatch{Description: oneOf(t, withheldTitle, "Review"), Child: oneOf(t, "", "b")}
		step.Calls = oneOf(t, nil, []Call{call})
	}
	return logOf(s)
}

func TestStagedMergeOfDisagreeingRecordsEqualsSingleMerge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c, d := drawDisagreeingRecord(t), drawDisagreeingRecord(t), drawDisagreeingRecord(t), drawDisagreeingRecord(t)
		expected := Merge(a, b, c, d)
		for name, actual := range map[string]*Log{
			"reversed":   Merge(d, c, b, a),
			"in pairs":   Merge(Merge(a, c), Merge(b, d)),
			"one by one": Merge(Merge(Merge(d, a), c), b),
			"repeated":   Merge(expected, b, b, expected),
		} {
			if difference := diff(expected, actual); difference != "" {
				t.Fatalf("merged %s:\n%s", name, difference)
			}
		}
	})
}

func TestLaterRecordDecidesTitleAndBranch(t *testing.T) {
	makeLog := func(name string, seconds ...int64) *Log {
		s := session("a", "one", seconds...)
		s.Title, s.Steps[0].Branch = name, name
		return logOf(s)
	}
	for _, names := range [][2]string{{"cart", "tax"}, {"tax", "cart"}} {
		earlier, later, unnamed := makeLog(names[0], 1), makeLog(names[1], 1, 2), makeLog("", 1, 2, 3)
		for name, merged := range map[string]*Log{
			"Merge":                 Merge(Merge(earlier, unnamed), later),
			"Update":                Update(Update(earlier, unnamed), later),
			"Update with equal end": Update(earlier, makeLog(names[1], 1)),
		} {
			if s := merged.Sessions[0]; s.Title != names[1] || s.Steps[0].Branch != names[1] {
				t.Errorf("%s: title = %q, branch = %q, expected %q", name, s.Title, s.Steps[0].Branch, names[1])
			}
		}
	}
}
