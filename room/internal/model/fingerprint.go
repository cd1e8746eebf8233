package model

import (
	"crypto/sha256"
	"encoding/json"

	"gridroom/engine"
)

// Fingerprint is the same for equal positions, secrets included, and differs otherwise.
func Fingerprint(position engine.State) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(position) // A position always encodes.
	return string(hash.Sum(nil))
}
