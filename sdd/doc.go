// Package sdd reads the plans and ledgers of Superpowers' subagent-driven development, and
// ties the work in recorded sessions to the tasks of those plans.
//
// # The model
//
// A plan is a Markdown file with numbered tasks. A controller is a session that works through
// a plan. It dispatches subagents to implement, review and fix each task, and it notes the
// outcome in a ledger. Suppose that a controller makes these four calls:
//
//	read      docs/plans/kiln.md, which has "### Task 1: Driver" and "### Task 2: Parser"
//	dispatch  "Implement Task 1"
//	dispatch  "Review the driver"
//	shell     echo "Task 1: complete" >> .superpowers/sdd/kiln/progress.md
//
// [Read] then says that task 1 is complete and task 2 is pending, even if the ledger has since
// been deleted. It places both dispatches on task 1, one by its number and one by its title.
//
// # The stages
//
//  1. Plans are read from disk (scope.go) into a catalog that holds each once (catalog.go).
//  2. The recorded calls are replayed, which rebuilds deleted plans and ledgers (recorded.go,
//     script.go). Plans that moved are joined to their old paths (rename.go). Calls, commits and
//     files give each path a timeline of revisions (revision.go, lineage.go), so that an id means the
//     task that had it at the time (timeline.go).
//  3. Each session is followed call by call, with a state that says what its controller is
//     working on (controller.go). That places its dispatches (place.go) and its own steps (steps.go).
//  4. Each ledger is matched to a plan (attach.go, match.go), and its lines become a verdict on
//     each task (verdict.go).
//  5. The verdicts, ticks, todo lists and reviews are weighed into a status (facts.go, weigh.go).
//
// The packages under internal read text and know nothing of the project: plan reads a plan,
// ledger a ledger's lines, and dispatch the words of a dispatch and its reply.
//
// # Rules
//
// Models write all of this text, so much of it has to be inferred. Each such question is
// answered by a list of named rules, strongest first, of which the first that applies decides.
// A rule's comment gives an example, and its tests show what goes wrong without it.
//
//	Which plan and task is a dispatch for?      place.go, and unnumbered.go if it names no task
//	What is its role?                           role.go
//	Which plan does a bare "Task 2" mean?       choose.go
//	Which plan is an unnamed ledger about?      match.go
//
// Where no rule applies, work stays unattributed and a task stays pending, since a task
// that is wrongly called complete is the worst error.
//
// Times are Unix milliseconds, and zero means unknown.
package sdd
