package rules

import "gridroom/room/internal/model"

// essential lists the requests by which a host keeps order, or ends what is going on.
var essential = map[string]bool{
	"remove": true, "send_away": true, "clear_queue": true, "breakout_close": true, "poll_close": true, "poll_cancel": true, "match_stop": true,
}

// NeedsSpace reports whether a full store must refuse a decision on a request of some
// type. It never refuses a lock or another essential request, all of which are small.
func (d Decision) NeedsSpace(kind string, before *model.State) bool {
	if d.Entry == nil {
		return d.Vote != ""
	}
	settings := d.Entry.Change.Settings
	return !essential[kind] && (settings == nil || settings.Locked == before.Settings.Locked)
}
