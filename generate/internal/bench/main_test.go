package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"
)

func TestInputsAreWrittenOnceAndReused(t *testing.T) {
	args := []string{"--generate", "--shapes", "demo,50-deep", "--schemas", "2", "--inputs", t.TempDir()}
	for _, wantWriting := range []bool{true, false} {
		var stdout, stderr bytes.Buffer
		if err := run(t.Context(), args, &stdout, &stderr); err != nil {
			t.Fatal(err)
		}
		if writing := stderr.Len() > 0; writing != wantWriting {
			t.Errorf("writing = %v, want %v", writing, wantWriting)
		}
		if _, err := os.Stat(strings.TrimSpace(stdout.String())); err != nil {
			t.Error(err)
		}
	}
}

func TestWrongCalls(t *testing.T) {
	for args, want := range map[string]string{
		"--shapes month": "unknown shape month",
		"--calls pdf":    "unknown call pdf",
		"--schemas 3":    "unknown schema 3",
		"--runs 0":       "at least 1",
		"--generate":     "needs --inputs",
	} {
		if err := run(t.Context(), strings.Fields(args), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
