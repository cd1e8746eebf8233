package identity

import (
	"strings"
	"testing"
)

func TestCodesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"BCD234": "BCD234", "bcd-234": "BCD234", "\u200eBCD234\u200b": "BCD234", "b c d\u00a02\u201334": "BCD234", "bcd234.7.12": "BCD234.7.12", "BCD234.07.1": "BCD234.7.1",
		"": "", "BCD23": "", "BCD2345": "", "ABC234": "", "BC{234": "", "BCD234.7": "", "BCD234.7.0": "", "BCD234.x.1": "", "BCD234.1.2.3": "",
	} {
		if code, ok := ParseCode(typed); ok != (want != "") || ok && code.String() != want {
			t.Errorf("ParseCode(%q) = %v, %v; want %q", typed, code, ok, want)
		}
	}
}

func TestNewCodesSpellNoWords(t *testing.T) {
	for range 20_000 {
		code := NewCode()
		if _, ok := ParseCode(code); !ok || strings.ContainsAny(code, "AEIOUY01L") ||
			strings.Contains(code, "KKK") || strings.Contains(code, "WTF") || strings.Contains(code, "FCK") {
			t.Fatalf("NewCode() = %q", code)
		}
	}
}

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"  Ada   Lovelace ":      "Ada Lovelace",
		"Ada\u202e\u2066\x1b[2J": "Ada[2J",
		"Ada\u2028Byron":         "Ada Byron",
		"Ada\tByron":             "Ada Byron",
		"लक्ष्मीनारायण कृष्णस्वामी":          "लक्ष्मीनारायण कृष्णस्वामी",
		"a" + strings.Repeat("🇧🇷", 30):       "a" + strings.Repeat("🇧🇷", MaxName-1),
		strings.Repeat("e\u0301", 30):        strings.Repeat("e\u0301", MaxName),
		"Al" + strings.Repeat("\u0301", 500): "A",
		"<script>":                           "<script>",
		"👩\u200d💻":                           "👩\u200d💻",
		strings.Repeat("é", 30):              strings.Repeat("é", MaxName),
		"\u200b\u3164\u2800\u0301":           "",
		" \t\n":                              "",
	} {
		if got := Clean(text, MaxName); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestEveryGeneratedNameFits(t *testing.T) {
	for _, adjective := range adjectives {
		for _, animal := range animals {
			if name := adjective + " " + animal + " 59"; len(name) > MaxName {
				t.Errorf("%q is too long", name)
			}
		}
	}
}

func TestAnyChangeToATokenVoidsIt(t *testing.T) {
	key := NewKey()
	token := Sign(key, Claims{"k3J9x2Qa", "Zoë", 17, 1_790_000_000_000})
	if claims, ok := Verify(key, token); !ok || claims != (Claims{"k3J9x2Qa", "Zoë", 17, 1_790_000_000_000}) {
		t.Fatalf("Verify = %v, %v", claims, ok)
	}
	if _, ok := Verify(NewKey(), token); ok {
		t.Error("another room's key accepts the token")
	}
	for i := range len(token) {
		changed := []byte(token)
		changed[i] ^= 1
		for _, forged := range []string{string(changed), token[:i], token[:i] + "\n" + token[i:]} {
			if _, ok := Verify(key, forged); ok {
				t.Errorf("%q passes for %q", forged, token)
			}
		}
	}
}
