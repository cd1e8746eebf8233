package feed

import (
	"testing"

	"pgregory.net/rapid"
)

// No later sweep makes up for a viewer who is passed over, until the room next changes.
func TestASweepReachesEveryoneAsViewersComeAndGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := &Feed{spare: true} // So that no worker starts, and the test takes their turns.
		var seq uint64
		behind := map[*Viewer]bool{}
		publish := func(*rapid.T) {
			seq++
			f.Publish(Frame{Version: &Version{Seq: seq}})
			for _, viewer := range f.viewers {
				behind[viewer] = true
			}
		}
		publish(t)
		t.Repeat(map[string]func(*rapid.T){
			"publish": publish,
			"tick":    func(*rapid.T) { f.Publish(*f.Frame()) },
			"visit":   func(*rapid.T) { delete(behind, f.take()) },
			"join": func(*rapid.T) {
				f.Add(nil, "", nil).Start()
				delete(behind, f.take()) // Or greetings would hold up the sweep.
			},
			"leave": func(t *rapid.T) {
				if len(f.viewers) > 0 {
					viewer := f.viewers[rapid.IntRange(0, len(f.viewers)-1).Draw(t, "index")]
					f.Remove(viewer)
					delete(behind, viewer)
				}
			},
		})
		for viewer := f.take(); viewer != nil; viewer = f.take() {
			delete(behind, viewer)
		}
		if len(behind) > 0 {
			t.Fatalf("%d of %d viewers were passed over", len(behind), len(f.viewers))
		}
	})
}
