package identity

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"
)

// MaxName is the length of a name, in characters.
const MaxName = 24

// bytesPerCharacter bounds a text on average, since one character can carry any number of marks.
const bytesPerCharacter = 10

var adjectives = strings.Fields(`
	Agile Amber Arctic Azure Bold Brave Breezy Bright Calm Cheery Clever Cobalt Coral Cosmic Crimson Curious
	Daring Dapper Eager Electric Emerald Fearless Fleet Friendly Gallant Gentle Golden Happy Hardy Honest Indigo Jade
	Jolly Keen Kind Lively Loyal Lucky Lunar Mellow Merry Mighty Misty Nimble Noble Patient Plucky Polar
	Quick Quiet Rapid Ruby Silver Snowy Solar Speedy Steady Stellar Sunny Swift Tidy Valiant Wise Witty`)

var animals = strings.Fields(`
	Alpaca Badger Bison Bobcat Caribou Cheetah Condor Coyote Crane Cricket Dingo Dolphin Eagle Egret Elk Falcon
	Ferret Finch Firefly Fox Gazelle Gecko Giraffe Hare Hawk Hedgehog Heron Ibex Iguana Jaguar Kestrel Koala
	Lark Lemur Leopard Llama Lynx Magpie Marmot Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl
	Panther Pelican Penguin Puffin Quokka Raven Robin Salmon Seal Sparrow Tiger Toucan Turtle Wolf Wombat Wren`)

// Generated is the name that an id stands for. The number keeps two people in a
// lecture hall from sharing one.
func Generated(id string) string {
	hash := fnv.New32a()
	hash.Write([]byte(id))
	n := int(hash.Sum32() >> 4)
	adjective, n := adjectives[n%len(adjectives)], n/len(adjectives)
	animal, n := animals[n%len(animals)], n/len(animals)
	return fmt.Sprintf("%s %s %d", adjective, animal, 10+n%50)
}

// Clean makes text fit to show on one line: it drops control and direction
// characters, evens out spaces and keeps limit characters, as a reader counts
// them. If nothing visible is left it returns "".
func Clean(text string, limit int) string {
	text = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)), " ")
	characters, end := graphemes.FromString(text), 0
	for kept := 0; kept < limit && characters.Next() && characters.End() <= limit*bytesPerCharacter; kept++ {
		end = characters.End()
	}
	text = strings.TrimSpace(text[:end])
	if !strings.ContainsFunc(text, visible) {
		return ""
	}
	return text
}

func visible(r rune) bool {
	const blankBraille = '\u2800'
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) &&
		!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r) && r != blankBraille
}

// Plain makes a number or a login as it was typed or pasted fit to be compared: it gives
// wide digits and letters their usual form, and drops all spaces and invisible marks.
func Plain(typed string) string {
	return strings.Map(func(r rune) rune {
		if !visible(r) {
			return -1
		}
		return r
	}, norm.NFKC.String(typed))
}
