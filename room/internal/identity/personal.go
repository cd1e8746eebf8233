package identity

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"iter"
)

// A personal code stands for one student in one room, and is short enough to copy by
// hand. It is made from the room's key and the member's id, so it is stored nowhere and
// outlives any repair. There are 27^10 of them: even in a class of 2,000, a guess has
// one chance in a hundred thousand million.
const personalLength = 10

// PersonalCode returns a member's personal code as it is shown, in two halves.
func PersonalCode(key []byte, member string) string {
	code := personalCode(hmac.New(sha256.New, key), member)
	return string(code[:personalLength/2]) + "-" + string(code[personalLength/2:])
}

// IsPersonalCode reports whether a text has the shape of a personal code, however it was typed.
func IsPersonalCode(typed string) bool { return spelt(untyped(typed), codeLetters, personalLength) }

// FindByPersonalCode returns the one among some members whose code was typed.
func FindByPersonalCode(key []byte, members iter.Seq[string], typed string) (member string, found bool) {
	mac := hmac.New(sha256.New, key)
	wanted := []byte(untyped(typed))
	for member := range members {
		if hmac.Equal(personalCode(mac, member), wanted) {
			return member, true
		}
	}
	return "", false
}

func personalCode(mac hash.Hash, member string) []byte {
	mac.Reset()
	// The text of a token begins with an id, which has no space, so no token shares this signature.
	mac.Write([]byte("code of " + member))
	number := binary.BigEndian.Uint64(mac.Sum(nil))
	code := make([]byte, personalLength)
	for i := range code {
		code[i] = codeLetters[number%uint64(len(codeLetters))]
		number /= uint64(len(codeLetters))
	}
	return code
}
