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
	// JoinedAt is when they became a member, in Unix milliseconds. It is 0 for a room's creator, and in an earlier release's tokens.
	JoinedAt int64
}

// Sign returns a member's token, which any node can check without a look-up.
func Sign(key []byte, claims Claims) string {
	text := claims.ID + claims.Name
	if claims.Round > 0 || claims.JoinedAt > 0 {
		text += "\n" + strconv.Itoa(claims.Round) // No name holds a line end.
	}
	if claims.JoinedAt > 0 {
		text += "\n" + strconv.FormatInt(claims.JoinedAt, 36)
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
	name, numbers, hasRound := strings.Cut(text[idLength:], "\n")
	claims := Claims{ID: text[:idLength], Name: strings.TrimRight(name, " ")}
	if hasRound {
		round, joined, _ := strings.Cut(numbers, "\n")
		claims.Round, _ = strconv.Atoi(round)                 // We wrote it.
		claims.JoinedAt, _ = strconv.ParseInt(joined, 36, 64) // It is 0 if it is absent.
	} else {
		// Tokens never expire, and those issued along with format 2 give the round as spaces after the name.
		claims.Round = len(name) - len(claims.Name)
	}
	return claims, true
}
