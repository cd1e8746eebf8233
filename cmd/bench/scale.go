package main

import "io"

// packetOverhead is the Ethernet, IPv4 and TCP headers, with timestamps.
const packetOverhead = 66

// needs are what one viewer takes, given one figure of gridroom on Redis.
var needs = []struct {
	name      string
	from      figure
	perViewer func(float64) float64
}{
	{"Memory, GiB", idleMemory, func(kib float64) float64 { return kib / (1 << 20) }},
	{"Everyone joining, core-seconds", largeJoin, seconds},
	{"Everyone voting, core-seconds", largeVote, seconds},
	{"In halls at 5 moves/s: cores", hallCPU, func(micros float64) float64 { return 5 * seconds(micros) }},
	{"In halls at 5 moves/s: Gbit/s", lectureBytes, func(bytes float64) float64 { return 5 * (bytes + packetOverhead) * 8 / 1e9 }},
	{"In halls that all move at once: cores to reach everyone in 100 ms", hallCPU, func(micros float64) float64 { return seconds(micros) / 0.1 }},
	{"In rooms of 30 at 2 moves/s: cores", roomsCPU, func(micros float64) float64 { return 2 * seconds(micros) }},
	{"In rooms of 30 at 2 moves/s: of those, Redis's", roomsRedis, func(micros float64) float64 { return 2 * seconds(micros) }},
}

func seconds(micros float64) float64 { return micros / 1e6 }

// writeNeeds prints a Markdown table of the medians, multiplied out to larger crowds.
func (r *results) writeNeeds(out io.Writer) {
	table := [][]string{{"Worked out from " + onRedis + ", not measured", "100,000 viewers", "1,000,000 viewers"}}
	for _, need := range needs {
		if value, known := r.median(onRedis, need.from); known {
			each := need.perViewer(value)
			table = append(table, []string{need.name, number(each * 1e5), number(each * 1e6)})
		}
	}
	if len(table) > 1 {
		writeTable(out, table)
	}
}
