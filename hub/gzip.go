package hub

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
	"weak"
)

const (
	// A reply under minCompressed bytes fits one packet as it is.
	minCompressed = 1400
	// A whole class asks for the same large replies, so the latest few are compressed once.
	minShared   = 32 << 10
	sharedCount = 4
	sharedFor   = 5 * time.Second
)

var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return compressor
}}

// recent holds the large replies that were compressed last.
var recent struct {
	sync.Mutex
	replies []*sharedReply
}

type sharedReply struct {
	text       string
	compressed func() []byte
}

// gzipped returns a reply compressed. The caller must not change the result.
func gzipped(text string) []byte {
	pack := func() []byte {
		compressor := compressors.Get().(*gzip.Writer)
		defer compressors.Put(compressor)
		return compress(compressor, []byte(text))
	}
	if len(text) < minShared {
		return pack()
	}
	recent.Lock()
	i := slices.IndexFunc(recent.replies, func(other *sharedReply) bool { return other.text == text })
	if i < 0 {
		added := &sharedReply{text, sync.OnceValue(pack)}
		i, recent.replies = 0, slices.Concat([]*sharedReply{added}, recent.replies[:min(len(recent.replies), sharedCount-1)])
		forget := weak.Make(added) // The timer must not keep it once it has been pushed out.
		time.AfterFunc(sharedFor, func() {
			recent.Lock()
			defer recent.Unlock()
			recent.replies = slices.DeleteFunc(recent.replies, func(other *sharedReply) bool { return other == forget.Value() })
		})
	}
	found := recent.replies[i]
	recent.Unlock()
	return found.compressed()
}

func compress(compressor *gzip.Writer, data []byte) []byte {
	var packed bytes.Buffer
	compressor.Reset(&packed)
	_, _ = compressor.Write(data) // A buffer cannot fail.
	_ = compressor.Close()
	return packed.Bytes()
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, weight, _ := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q="); name == "gzip" {
			return weight == "" || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
