package commits

import "octimings/generate/internal/namekey"

// branchSum holds the running sum of content along an object's branch, so that the content of a run is a difference.
type branchSum struct {
	content
	// sinceMerge is the whole change of the branch against the base that it last merged, and zero before any merge.
	// Unlike content, it includes the resolution of conflicts.
	sinceMerge Fingerprint

	index, endIndex int    // in preorder, of the object and of the first object that does not descend from it
	subjectKey      string // the [namekey.Key] of the object's subject
}

// branchStarts lists objects by either fingerprint of the sum before them.
type branchStarts map[Fingerprint][]*Object

// sumBranches sets the sum of each object.
func sumBranches(objects []*Object) branchStarts {
	starts, count := branchStarts{}, 0
	var visit func(object *Object, sum branchSum)
	visit = func(object *Object, sum branchSum) {
		starts[sum.lines] = append(starts[sum.lines], object)
		starts[sum.blobs] = append(starts[sum.blobs], object)
		own := object.computeContent()
		sum.content = sum.plus(own)
		if object.Merge {
			sum.sinceMerge = object.lineFingerprint()
		} else if sum.sinceMerge != 0 {
			sum.sinceMerge += own.lines
		}
		sum.index, sum.subjectKey = count, namekey.Key(object.Subject)
		count++
		for _, child := range object.children {
			visit(child, sum)
		}
		sum.endIndex = count
		object.sum = sum
	}
	for _, object := range objects {
		if object.previous == nil { // an arbitrary start keeps the branches apart
			start := content{HashLine([]byte(object.Key())), HashLine([]byte(object.Key() + " "))}
			visit(object, branchSum{content: start})
		}
	}
	return starts
}

// precedes reports whether o is before other on the branch of other. It needs [sumBranches].
// It is false if other has no Parent, since a reset may have removed what its branch had before.
func (o *Object) precedes(other *Object) bool {
	return other.Parent != "" && o.sum.index < other.sum.index && other.sum.index < o.sum.endIndex
}
