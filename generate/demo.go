package generate

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"octimings/generate/internal/demo"
	"octimings/generate/internal/report"
)

// buildDemo writes two people's synthetic databases and their repository, and reports on them as on any others:
// one person saves a log, and the other reads it beside their own database.
func (o Options) buildDemo(ctx context.Context) (*report.Report, error) {
	dir, err := os.MkdirTemp("", "octimings-demo-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // what stays in the temporary folder does no harm
	sample, err := demo.Write(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("writing the demo: %w", err)
	}
	log := filepath.Join(dir, "log")
	other := Options{Demo: true, Databases: []string{sample.OtherDatabase}, Dirs: []string{sample.Checkout}, Details: o.Details,
		Now: o.Now, Out: log, Publish: &Publish{}, Quiet: true, Stdout: io.Discard, Stderr: io.Discard}
	if err := Save(ctx, other, demo.OtherPerson); err != nil {
		return nil, fmt.Errorf("saving the demo's log: %w", err)
	}
	o.Databases, o.Dirs, o.Logs, o.All = []string{sample.Database}, []string{sample.Checkout}, []string{log}, false
	o.AsSelf = true // both people use one checkout, whose user would otherwise keep the name of that save
	return o.build(ctx)
}
