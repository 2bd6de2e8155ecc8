package publish

import (
	"context"
	"fmt"

	"octimings/generate/internal/worklog"
)

// WithholdUnpushed returns log without the text of work that the remote in o does not hold, for a report that nobody
// reviews before it is published. The text of published, the logs that were read from a branch, stays.
func WithholdUnpushed(ctx context.Context, o Options, log *worklog.Log, published []*worklog.Log,
) (*worklog.Log, error) {
	to, err := open(ctx, o, publishing)
	if err != nil {
		return nil, err
	}
	disclosure, err := to.findDisclosure(ctx, o, nil, log, published)
	if err != nil {
		return nil, err
	}
	return disclosure.WithholdUnpushed(), nil
}

// findDisclosure returns the text that log would add to published, the logs on the remote.
func (to *destination) findDisclosure(ctx context.Context, o Options, updates []refUpdate, log *worklog.Log,
	published []*worklog.Log,
) (*worklog.Disclosure, error) {
	pushed, err := to.findPushedWork(ctx, o, updates, log, published)
	if err != nil {
		return nil, fmt.Errorf("cannot determine which work is on %s: %s", scrub(to.remote), scrub(err.Error()))
	}
	return worklog.NewDisclosure(log, published, pushed.holds), nil
}
