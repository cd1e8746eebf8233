package identity

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"
)

// A token is a version byte, the signature, and then the claims as text.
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

// Claims are what a token says of its holder.
type Claims struct {
	ID, Name string
	// Round is how often the room had voided its members' names when this one was chosen.
	Round int
}

// Sign returns a member's token, which any node can check without a look-up.
func Sign(key []byte, claims Claims) string {
	text := claims.ID + claims.Name
	if claims.Round > 0 {
		text += "\n" + strconv.Itoa(claims.Round) // No name holds a line end.
	}
	return seal(key, text)
}

func seal(key []byte, text string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	token := mac.Sum([]byte{tokenVersion})[:1+signatureSize]
	return tokenEncoding.EncodeToString(append(token, text...))
}

// Verify returns the claims of a token that was signed with key.
func Verify(key []byte, token string) (Claims, bool) {
	raw, err := tokenEncoding.DecodeString(token)
	if err != nil || len(raw) < 1+signatureSize+idLength {
		return Claims{}, false
	}
	text := string(raw[1+signatureSize:])
	if !hmac.Equal([]byte(token), []byte(seal(key, text))) {
		return Claims{}, false
	}
	name, round, hasRound := strings.Cut(text[idLength:], "\n")
	claims := Claims{ID: text[:idLength], Name: strings.TrimRight(name, " ")}
	if hasRound {
		claims.Round, _ = strconv.Atoi(round) // We wrote it.
	} else {
		// Tokens never expire, and those issued along with format 2 give the round as spaces after the name.
		claims.Round = len(name) - len(claims.Name)
	}
	return claims, true
}
