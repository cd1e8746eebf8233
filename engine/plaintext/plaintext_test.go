package plaintext_test

import (
	"io"
	"strings"
	"testing"

	"gridroom/engine/plaintext"
)

func TestDocument(t *testing.T) {
	long := strings.Repeat("#", 5000)
	for name, c := range map[string]struct{ raw, want string }{
		"empty":                     {"", ""},
		"UTF-8":                     {"été\r\n地图\r", "été\n地图\n"},
		"UTF-8 with a mark":         {"\xef\xbb\xbfété", "été"},
		"UTF-8 only at the far end": {long + "é", long + "é"},
		"UTF-16":                    {"\xff\xfe\xe9\x00\x30\x57\r\x00\n\x00", "é地\n"},
		"UTF-16, big-endian":        {"\xfe\xff\x00\xe9\x57\x30", "é地"},
		"UTF-16 without a mark":     {"\xe9\x00t\x00\r\x00\n\x00", "ét\n"},
		"Windows-1252":              {long + "\x93\xe9t\xe9\x94", long + "“été”"},
	} {
		if got := plaintext.Document(c.raw); got != c.want {
			t.Errorf("%s gave %q, want %q", name, got, c.want)
		}
	}
}

func TestDecodeKeepsWhatAProgramPrinted(t *testing.T) {
	const printed = "a\x00b\r\n"
	if got := plaintext.Decode(printed); got != printed {
		t.Errorf("got %q, want %q", got, printed)
	}
}

func TestReaderFollowsAMark(t *testing.T) {
	for _, raw := range []string{"ds\n", "\xef\xbb\xbfds\n", "\xff\xfed\x00s\x00\n\x00"} {
		if got, err := io.ReadAll(plaintext.NewReader(strings.NewReader(raw))); string(got) != "ds\n" || err != nil {
			t.Errorf("%q gave %q, %v", raw, got, err)
		}
	}
}

func TestReaderDoesNotWaitForMoreThanWasTyped(t *testing.T) {
	keyboard, typist := io.Pipe()
	defer typist.Close()
	go func() { _, _ = typist.Write([]byte("w")) }()
	got := make([]byte, 8)
	if n, err := plaintext.NewReader(keyboard).Read(got); string(got[:n]) != "w" || err != nil {
		t.Errorf("got %q, %v", got[:n], err)
	}
}
