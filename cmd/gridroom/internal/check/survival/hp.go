package survival

import (
	"regexp"
	"strconv"
	"strings"

	"gridroom/cmd/gridroom/internal/check/transcript"
)

// hpForms are the ways to write HP, the least mistakable first.
var hpForms = []*regexp.Regexp{
	regexp.MustCompile(`(-?\d+)\s*(?:/|of|out of)\s*100\b`),
	regexp.MustCompile(`(?i)\b(?:hp|health|hit points|life|energy)\b[^\d\n-]{0,30}(-?\d+)`),
	regexp.MustCompile(`(?i)(-?\d+)\s*(?:hp|health|hit points)\b`),
}

// readHP has the hit points of each frame that shows any, by the frame's index. The
// first frame tells which form the program uses, and whether above or below the map.
func readHP(t transcript.Transcript) map[int]int {
	found := map[int]int{}
	// Only the lines next to the map count, since a banner may speak of HP too.
	opening := strings.Split(strings.TrimRight(t.Text(0), " \n"), "\n")
	nearby := strings.Join(opening[max(0, len(opening)-3):], "\n")
	for _, form := range hpForms {
		above, between := form.MatchString(nearby), form.MatchString(t.Text(1))
		if above && between && len(t.Frames) > 1 && form.MatchString(t.Ending) {
			// Either the first is in a banner, or the last is a parting word.
			above = fromLastMatch(form, nearby) == fromLastMatch(form, t.Text(1))
		}
		if !above && !between {
			continue
		}
		for frame := range t.Frames {
			matches := form.FindAllStringSubmatch(t.Text(frame+1), 1)
			if above {
				matches = form.FindAllStringSubmatch(t.Text(frame), -1)
			}
			if len(matches) > 0 {
				found[frame], _ = strconv.Atoi(matches[len(matches)-1][1]) // Too long a number is wrong either way.
			}
		}
		break
	}
	return found
}

func fromLastMatch(form *regexp.Regexp, text string) string {
	matches := form.FindAllStringIndex(text, -1)
	return transcript.Letters(text[matches[len(matches)-1][0]:])
}
