package main

import (
	"context"
	"net/http"
	"os"
	"strings"
)

// publish commits the team's site to the Pages branch, and has it built.
func (j job) publish(ctx context.Context) error {
	if found, err := findLog(ctx); !found {
		return err
	}
	// Nobody reviews a job's output, and --quiet withholds the text of unpushed work in the runner's checkout.
	args := []string{"publish", "--yes", "--quiet"}
	if name := milestone(); name != "" {
		args = append(args, "--milestone="+name)
	}
	address, err := j.octimings(ctx, args...)
	if err != nil {
		return err
	}
	if err := summarise(strings.TrimSpace("The site is on its branch. " + address)); err != nil {
		return err
	}
	// A push with the workflow's own token starts no build of Pages.
	_, err = callGitHub(ctx, http.MethodPost, "/pages/builds", nil, nil)
	if refusedWith(err, http.StatusNotFound) || refusedWith(err, http.StatusForbidden) {
		annotate("warning", `The site is on its branch, but Pages did not build it. In Settings > Pages, choose "Deploy from a branch" `+
			"and that branch, and give the workflow the permission pages: write. "+err.Error())
		return nil
	}
	return err
}

// milestone is the name that the user gave, or else the tag that started the run, or is empty.
func milestone() string {
	name := os.Getenv("INPUT_MILESTONE")
	if name == "" && os.Getenv("GITHUB_REF_TYPE") == "tag" {
		return os.Getenv("GITHUB_REF_NAME")
	}
	return name
}
