package sdd

import (
	"slices"

	"octimings/sdd/identity"
	"octimings/sdd/internal/plan"
	"octimings/sdd/internal/words"
)

// knownPlan is a plan and what has been learnt of it.
type knownPlan struct {
	*plan.Plan
	path     string
	paths    []string // all that it has had, the present one too
	scope    string   // see [location]
	trees    []string // the work trees that have the file
	source   string
	listed   int  // how many of its tasks come from its text
	standing bool // with no checkout to tell, recorded calls show it in the project and none removed it
	used     bool // work or a ledger is tied to it

	timeline   *timeline  // of its path; shared with the plans that it overwrote
	clock      *int64     // the catalog's
	tracked    bool       // its revisions are matched to its tasks
	replaced   bool       // another plan has overwritten it
	absorbedBy *knownPlan // the plan that it turned out to be

	lastWritten int64 // when a recorded call last wrote the whole of it
	lastUsed    int64 // when a recorded call last read or changed it
	textTime    int64 // when its text was first on disk or in a commit
	pathTime    int64 // when a recorded move or a commit last gave it its path
	deleteTime  int64 // of the last commit that deleted it

	name, title words.Bag
	bodies      []words.Bag     // see [knownPlan.taskWords]
	records     map[int]*record // by task
}

// rebuilt reports whether no work tree has the file.
func (k *knownPlan) rebuilt() bool { return len(k.trees) == 0 }

// isGone reports whether the file is known to have been deleted.
func (k *knownPlan) isGone() bool { return k.rebuilt() && !k.standing }

// authored reports whether a recorded call created the plan or wrote it whole.
func (k *knownPlan) authored() bool { return k.lastWritten != 0 }

func (k *knownPlan) getOutline() identity.Outline { return buildOutline(k.Title, k.Tasks[:k.listed]) }

// offer takes a copy of the plan if it is further along than the one held.
func (k *knownPlan) offer(source string, parsed *plan.Plan) {
	if k.listed == 0 || parsed.Ticks() > k.Ticks() || parsed.Ticks() == k.Ticks() && len(parsed.Tasks) > k.listed {
		k.take(source, parsed)
	}
}

func (k *knownPlan) take(source string, parsed *plan.Plan) {
	k.Plan, k.source, k.listed, k.title = parsed, source, len(parsed.Tasks), words.BagOf(parsed.Title)
}

// plausible tells a plan from the other files of a plans folder.
func (k *knownPlan) plausible() bool { return k != nil && (k.listed > 0 || date(k.path) != "") }

// find returns the tasks that references name, each once.
func (k *knownPlan) find(refs []words.Ref) (tasks []int) {
	for _, ref := range refs {
		found, _ := k.Find(ref)
		tasks = union(tasks, found)
	}
	return tasks
}

// admit is find, but adds the tasks that the plan does not list.
func (k *knownPlan) admit(refs []words.Ref) []int {
	for _, ref := range refs {
		if found, _ := k.Find(ref); found != nil {
			continue
		}
		ids := plan.Numbers(ref)
		if ids == nil {
			ids = []string{ref.String()}
		}
		for _, id := range ids {
			k.Add(plan.Task{ID: id})
		}
	}
	return k.find(refs)
}

// titles reports whether the plan gives a task the title.
func (k *knownPlan) titles(refs []words.Ref, title words.Bag) bool {
	return k != nil && slices.ContainsFunc(k.find(refs), func(i int) bool { return title.Resembles(k.Tasks[i].Words) })
}

// denies reports whether a title has nothing to do with the plan's task of that id.
func (k *knownPlan) denies(refs []words.Ref, title words.Bag) bool {
	tasks := k.find(refs)
	if len(title) < 2 || len(tasks) != 1 || tasks[0] >= k.listed {
		return false
	}
	task := k.Tasks[tasks[0]]
	return title.Shared(task.Words) == 0 && !most(title.Within(words.Fold(task.Text)), len(title))
}

// taskTitled is the one task that a text most resembles, or nil.
func (k *knownPlan) taskTitled(text words.Bag) []int {
	return best(len(k.Tasks), func(i int) float64 {
		if !text.Resembles(k.Tasks[i].Words) || !k.isInUse(i) {
			return 0
		}
		return text.Likeness(k.Tasks[i].Words)
	})
}

// idOf is the id of the one task that has all of a title and little more, or empty.
func (k *knownPlan) idOf(title words.Bag) string {
	for _, i := range k.taskTitled(title) {
		if own := k.Tasks[i].Words; title.Shared(own) == len(title) && len(own) <= len(title)+1 {
			return k.Tasks[i].ID
		}
	}
	return ""
}

// endsWith reports whether the plan's last task is among some.
func (k *knownPlan) endsWith(tasks []int) bool { return slices.Contains(tasks, k.listed-1) }
