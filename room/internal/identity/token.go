package identity

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
)

// A token is a version byte, the signature, the member's id and their name.
const (
	tokenVersion  = 1
	signatureSize = 16
)

var tokenEncoding = base64.RawURLEncoding.Strict()

// NewKey returns a key for signing one room's tokens.
func NewKey() []byte {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It never fails.
	return key
}

// Sign returns a member's token, which any node can check without a look-up.
func Sign(key []byte, id, name string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(id + name))
	token := mac.Sum([]byte{tokenVersion})[:1+signatureSize]
	return tokenEncoding.EncodeToString(append(token, id+name...))
}

// Verify returns the member in a token that was signed with key.
func Verify(key []byte, token string) (id, name string, ok bool) {
	raw, err := tokenEncoding.DecodeString(token)
	if err != nil || len(raw) < 1+signatureSize+idLength {
		return "", "", false
	}
	member := string(raw[1+signatureSize:])
	id, name = member[:idLength], member[idLength:]
	if !hmac.Equal([]byte(token), []byte(Sign(key, id, name))) {
		return "", "", false
	}
	return id, name, true
}
