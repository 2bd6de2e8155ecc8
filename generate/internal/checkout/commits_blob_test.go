package checkout

import "testing"

func TestComputeBlobIDFollowsTheObjectFormat(t *testing.T) {
	for _, expected := range []string{ // the ids that git gives an empty file
		"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
		"473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
	} {
		if id := computeBlobID(nil, len(expected)); id != expected {
			t.Errorf("computeBlobID(nil, %d) = %s, expected %s", len(expected), id, expected)
		}
	}
}
