package output

import "strings"

// ManifestName is the file that marks a folder as ours and lists what we wrote there.
const ManifestName = ".octimings"

const manifestHeading = "# octimings wrote these files and replaces them on each run. It keeps any others.\n"

// Manifest returns the content of the manifest for some files.
func Manifest(names []string) []byte {
	return []byte(manifestHeading + strings.Join(names, "\n") + "\n")
}

// Owned returns the files that a manifest lists, itself among them, or nil if data is no manifest.
func Owned(data []byte) map[string]bool {
	// A committed site may be checked out with CRLF.
	list, ok := strings.CutPrefix(strings.ReplaceAll(string(data), "\r\n", "\n"), manifestHeading)
	if !ok {
		return nil
	}
	owned := map[string]bool{ManifestName: true}
	for name := range strings.SplitSeq(list, "\n") {
		if Portable(name) {
			owned[name] = true
		}
	}
	return owned
}
