package opencode

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"math"
	"strings"
)

// size is about the length in bytes of a string member. It leaves out the backslashes instead of
// undoing the escapes, which is exact unless the text holds backslashes or control characters.
func (d *draft) size(v data, key string) int {
	member := v.Get(key)
	if member == nil {
		return 0
	}
	// This is the parser's only way to a string as it was written. It is one plain copy.
	d.scratch = member.MarshalTo(d.scratch[:0])
	if d.scratch[0] != '"' {
		return 0
	}
	return len(d.scratch) - len(`""`) - bytes.Count(d.scratch, []byte(`\`))
}

// plus adds to a count, which stops at its limit.
func plus(count int32, more int) int32 {
	return int32(min(int64(count)+int64(min(max(more, 0), math.MaxInt32)), math.MaxInt32))
}

// outputBytes is the size of the result or error that a call gave the model.
func (d *draft) outputBytes(state data) int32 {
	size := d.size(state, "output")
	if state.is("status", "error") { // a string in 1.x
		failure := state.get("error")
		if failure.Exists("message") {
			size += d.size(failure, "message")
		} else {
			size += d.size(state, "error")
		}
	}
	for _, item := range state.GetArray("content") {
		size += d.size(data{item}, "text")
	}
	return plus(0, size)
}

// promptBytes is the size of the text that a 2.x row other than a step adds to the context.
func (d *draft) promptBytes(v data) int32 {
	if v.Exists("command") && v.GetBool("metadata", "background") { // the model is not told of it
		return 0
	}
	size := d.size(v, "text") + d.size(v, "command") + d.size(v.get("output"), "output")
	for _, skill := range v.GetArray("skills") {
		size += d.size(data{skill}, "text")
	}
	for _, item := range v.GetArray("files") {
		if file := (data{item}); file.is("mime", "text/plain") || file.is("mime", "application/x-directory") {
			size += base64.StdEncoding.DecodedLen(d.size(file, "data"))
		}
	}
	return plus(0, size)
}

// skillHash tells the versions of a skill apart, given what the skill tool returned.
// It leaves out the end, which names the skill's folder on this machine and a sample of its files.
func skillHash(output string) string {
	if at := strings.LastIndex(output, "\nBase directory for this skill:"); at >= 0 {
		output = output[:at]
	}
	sum := sha256.Sum256([]byte(output))
	return hex.EncodeToString(sum[:4])
}
